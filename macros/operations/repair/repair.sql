{% macro repair(snapshot=none, prefer=none, nested=none, time_zone=none, until=none, apply=false) %}
    {% set operation = scd._operation('repair', snapshot, apply) %}
    {% do scd._choice_argument('nested', nested, [none, 'inner', 'outer'], operation.problems) %}
    {% set history = scd._start(operation, locks=true) %}
    {% set session = operation.session %}
    {% set shift = scd._plan_shift(operation, time_zone, until) %}
    {% set ranking = scd._preferences(history, prefer, operation.problems) %}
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


{# `prefer` as fields of the stored table, each with its direction. #}
{% macro _preferences(history, prefer, problems) %}
    {% set own = [] %}
    {% set ranking = scd._ranking({
        'settings': {'dedupe_by': scd._as_list(prefer)}, 'source': history.stored, 'query': 'select * from ' ~ history.relation, 'problems': own
    }) %}
    {% for problem in own %}
        {% do problems.append(problem.replace('scd_dedupe_by', '`prefer`', 1)) %}
    {% endfor %}
    {{ return(ranking) }}
{% endmacro %}


{# None, or `applies`, a test for a stored <scd_time> that is local, and `sql`, that time in UTC. #}
{% macro _plan_shift(operation, time_zone, until) %}
    {% set problems = operation.problems %}
    {% if time_zone is none %}
        {% do problems.extend([] if until is none else ['`until` limits which times are shifted. Give `time_zone` too.']) %}
        {{ return(none) }}
    {% endif %}

    {% if operation.dated_by or operation.observations %}
        {% do problems.append("The source dates these versions, so the next run would not match shifted times. Convert them when you read the history.") %}
    {% elif operation.history.valid_from.type.kind in ['instant', 'date'] %}
        {% do problems.append(operation.history.valid_from.name ~ ' is of type ' ~ operation.history.valid_from.type.sql
            ~ ', which holds no local time of day. Leave `time_zone` out.') %}
    {% elif until is none and operation.node.config.strategy.startswith('scd.') %}
        {% do problems.append(
            operation.node.config.strategy ~ ' stamps UTC, so only older times may be shifted. Give the last local one, as it is stored, in `until`.'
        ) %}
    {% endif %}
    {% for name in scd._backup_names(operation) %}
        {% set backup = scd._companion(operation.relation, 'backup_' ~ name) %}
        {% if scd._query('select scd_operation from ' ~ backup ~ ' limit 1') | map('first') | list == ['shift'] %}
            {% do problems.append('The times were shifted before, as ' ~ backup ~ ' shows. To shift them again, restore or drop that backup.') %}
        {% endif %}
    {% endfor %}

    {% set last = scd._utc_argument('until', until, problems) if until is not none else '9000-01-01 00:00:00' %}
    {% set applies = '<scd_time> <= ' ~ scd._dialect().time_literal(last) %}
    {% set shifted = scd._zone_argument('time_zone', time_zone, problems) %}
    {{ return({'applies': applies, 'sql': 'case when ' ~ applies ~ ' then ' ~ shifted ~ ' else <scd_time> end'}) }}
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


{# Saves every row of the suspect keys, and puts the mended ones in their place. #}
{% macro _write_repair(operation, suspects, mended, shift) %}
    {% set dialect, history = scd._dialect(), operation.history %}
    {% set on_key = scd._same_key(history.key, 'scd_suspects', 'scd_mended') %}
    {% set key = 'scd_suspects.' ~ history.key | map(attribute='alias') | join(', scd_suspects.') %}
    {% set saved -%}
        (
            select {{ key }}, max(coalesce(scd_mended.scd_end, scd_mended.scd_from)) as scd_reached
            from {{ suspects }} as scd_suspects
            left join {{ mended }} as scd_mended on {{ on_key }} and scd_mended.scd_is_head
            group by {{ scd._key_group(history.key, 'scd_suspects.') }}
        ) as scd_incoming
        inner join {{ history.relation }} as scd_history on {{ scd._same_key(history.key, 'scd_history', 'scd_incoming', 'sql', null_matches=true) }}
    {%- endset %}
    {% set rows -%}
        (
            select {{ key }}, scd_mended.{{ history.stored | map(attribute='alias') | join(', scd_mended.') }}, scd_from, scd_end, scd_needs_id
            from {{ suspects }} as scd_suspects
            left join {{ mended }} as scd_mended on {{ on_key }} and scd_mended.scd_is_head
        )
    {%- endset %}

    {% set values = {} %}
    {% for column in history.stored %}
        {% do values.update({column.sql: 'scd_incoming.' ~ column.alias}) %}
    {% endfor %}
    {% set id = scd._version_id(history.key, 'scd_incoming.scd_from', 'scd_incoming.') %}
    {% set end = scd._stored_time('scd_incoming.scd_end', history.valid_to) %}
    {% do values.update({
        history.scd_id.sql: 'case when scd_incoming.scd_needs_id then ' ~ id ~ ' else ' ~ values[history.scd_id.sql] ~ ' end',
        history.valid_from.sql: scd._stored_time('scd_incoming.scd_from', history.valid_from),
        history.valid_to.sql: 'coalesce(' ~ end ~ ', ' ~ scd._open_end(history) ~ ')' if history.sentinel else end
    }) %}
    {% if shift %}
        {% set stamp = dialect.as_time(values[history.updated_at.sql], history.updated_at.type) %}
        {% do values.update({history.updated_at.sql: scd._stored_time(shift.sql.replace('<scd_time>', stamp), history.updated_at)}) %}
    {% endif %}

    {% do scd._ensure_indexes(operation, history) %}
    {% set lines = scd._save(operation, {'history': saved}, reached='scd_incoming.scd_reached', label='shift' if shift else none) %}
    {% do scd._replace_rows(operation.session, history, rows, values, insert='scd_incoming.scd_from is not null') %}
    {{ return(lines) }}
{% endmacro %}
