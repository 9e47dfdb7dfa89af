{% macro repair(snapshot=none, prefer=none, nested=none, time_zone=none, until=none, apply=false) %}
    {% set operation = scd._operation('repair', snapshot, apply) %}
    {% do scd._choice_argument('nested', nested, [none, 'inner', 'outer'], operation.problems) %}
    {% set history = scd._start(operation, locks=true) %}
    {% set session = operation.session %}
    {% set shift = scd._plan_shift(operation, time_zone, until) %}
    {% set ranking = scd._ranking('`prefer`', prefer, history.stored, history.relation, operation.problems) %}
    {% do scd._halt(operation) %}

    {# Only the first step reads every row. The rest work on the keys that it finds. #}
    {% set suspects = scd._scratch(session, 'suspects', scd._suspects_sql(history, shift), reused=true) %}
    {% if not scd._has_rows(suspects) %}
        {% do scd._finish(operation, ['The history is sound: there is nothing to repair.']) %}
        {{ return('') }}
    {% endif %}
    {% set judged = scd._scratch(session, 'judged', scd._judged_sql(history, suspects, shift, ranking), reused=true) %}
    {% do scd._guard_repair(operation, judged, ranking, nested) %}
    {% set mended = scd._scratch(session, 'mended', scd._mended_sql(history, judged, nested), reused=true) %}

    {% set lines = [('Repaired ' if operation.apply else 'Would repair ') ~ scd._counted(scd._count_rows(suspects), 'key') ~ ':'] %}
    {% do lines.extend(scd._repair_findings(history, judged, mended)) %}
    {% if operation.apply %}
        {% do lines.extend(scd._write_repair(operation, suspects, mended, shift)) %}
    {% endif %}
    {% do scd._finish(operation, lines, changes=true) %}
{% endmacro %}


{# Refuses where the right answer is not known and the user has not said. #}
{% macro _guard_repair(operation, judged, ranking, nested) %}
    {% set history = operation.history %}
    {% set rivals -%}
        (
            select scd_rival.{{ history.key | map(attribute='alias') | join(', scd_rival.') }}
            from {{ judged }} as scd_rival
            inner join {{ judged }} as scd_winner
                on {{ scd._same_key(history.key, 'scd_rival', 'scd_winner') }} and scd_rival.scd_from = scd_winner.scd_from
            where
                scd_winner.scd_fate = 'kept' and scd_rival.scd_fate = 'tied'
                and not {{ scd._same_fields(scd._content(history), 'scd_rival', 'scd_winner') }}
        ) as scd_rivals
    {%- endset %}
    {% set tied = scd._some_keys(history.key, rivals) %}
    {% if tied %}
        {% do operation.problems.append(
            'Different rows start at the same time in: ' ~ tied ~ '. '
            ~ ('`prefer` must find one winner: add a column to it.' if ranking else "Say which to keep, as in prefer: 'loaded_at desc'.")
        ) %}
    {% endif %}
    {% set outlasted = '' if nested else scd._some_keys(history.key, '(' ~ scd._neighbours_sql(history, judged) ~ ') as scd_kept', 'scd_outlasted') %}
    {% if outlasted %}
        {% do operation.problems.append(
            'A row lies inside a longer one, and nothing follows it, in: ' ~ outlasted ~ '. Say which to prefer: nested: inner ends the'
            ~ ' longer row where the inner one starts, and nested: outer removes the inner one.'
        ) %}
    {% endif %}
    {% do scd._halt(operation) %}
{% endmacro %}


{% macro _repair_findings(history, judged, mended) %}
    {% set findings = [
        [judged, "scd_fate = 'null key'", 'with a null key: removed'],
        [judged, "scd_fate = 'empty'", 'with an empty or negative interval, or no start: removed'],
        [judged, "scd_fate in ('tied', 'beaten')", 'with the same start as another: removed'],
        [mended, 'scd_is_cut and scd_to is null', 'left open beside a later one: closed'],
        [mended, 'scd_is_cut and scd_to is not null', 'overlapping the next: cut short'],
        [mended, 'not scd_is_head', 'equal to the one before: merged'],
        [mended, 'scd_is_head and scd_needs_id', 'with a null or repeated id: given a new one'],
        [judged, 'scd_is_shifted', 'in local time: shifted to UTC']
    ] %}
    {% set counts = [] %}
    {% for table, condition, words in findings + [[judged, "scd_fate = 'kept'", ''], [mended, 'true', '']] %}
        {% do counts.append('(select count(*) from ' ~ table ~ ' where ' ~ condition ~ ') as scd_count_' ~ loop.index) %}
    {% endfor %}
    {% set counts = scd._query('select ' ~ counts | join(',\n    '))[0] | map('int') | list %}

    {% set lines = [] %}
    {% for table, condition, words in findings %}
        {% set count = counts[loop.index0] %}
        {% do lines.extend(['  ' ~ scd._counted(count, 'row') ~ ' ' ~ words ~ ' (' ~ scd._some_keys(history.key, table, condition) ~ ')'] if count else []) %}
    {% endfor %}
    {{ return(lines + (['  ' ~ scd._counted(counts[-2] - counts[-1], 'row') ~ ' inside a longer one: removed'] if counts[-2] > counts[-1] else [])) }}
{% endmacro %}
