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
