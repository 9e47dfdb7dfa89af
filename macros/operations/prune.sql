{% macro prune(snapshot=none, before=none, apply=false) %}
    {% set dialect, operation = scd._dialect(), scd._operation('prune', snapshot, apply) %}
    {% set before = scd._utc_argument('before', before, operation.problems) %}
    {% set history = scd._start(operation, locks=operation.apply) %}
    {% set session, observations = operation.session, operation.observations %}

    {% set ended = scd._end_time(history, 'scd_history.') ~ ' < ' ~ dialect.time_literal(before) %}
    {% set rows = {'history': history.relation ~ ' as scd_history where ' ~ ended} %}
    {% set count = scd._count_rows(rows.history) %}
    {% if not count %}
        {% do scd._finish(operation, ['No version ended before ' ~ before ~ ' UTC.']) %}
        {{ return('') }}
    {% endif %}

    {% set lines = [('Pruned' if operation.apply else 'Would prune') ~ ' the rows that ended before ' ~ before ~ ' UTC: removed=' ~ count] %}
    {% if operation.options.extract_time or operation.options.event_time %}
        {% do lines.append('Old rows that are still in the source bring their versions back with the next run. Filter them out in its query.') %}
    {% endif %}
    {% if operation.apply %}
        {% if observations %}
            {# What was observed in the pruned part of a key's past would rebuild it. #}
            {% set cuts -%}
                select {{ history.key | map(attribute='alias') | join(', ') }}, max(scd_cut) as scd_cut
                from (select {{ scd._aliased(history.key) | join(', ') }}, {{ scd._end_time(history) }} as scd_cut from {{ rows.history }}) as scd_ended
                group by {{ scd._key_group(history.key) }}
            {%- endset %}
            {% set cuts = scd._scratch(session, 'cuts', cuts) %}
            {% set match = scd._meets(observations) ~ ' and ' ~ scd._start_time(observations, 'scd_history.') ~ ' < scd_incoming.scd_cut' %}
            {% do rows.update({'observations': observations.relation ~ ' as scd_history inner join ' ~ cuts ~ ' as scd_incoming on ' ~ match}) %}
        {% endif %}
        {% do lines.extend(scd._save(operation, rows)) %}
        {# The history goes last, so that a rerun after a kill finds the same cuts. #}
        {% if observations %}
            {% do scd._write(session, observations, cuts, match=match, delete='true') %}
        {% endif %}
        {% do scd._write_where(session, history, delete=ended) %}
    {% endif %}
    {% do scd._finish(operation, lines, changes=true) %}
{% endmacro %}
