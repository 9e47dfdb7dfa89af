{# Each reads one argument of an operation, and adds what is wrong with it to `problems`. #}

{% macro _switch(name, value, problems) %}
    {% if value | string | lower not in ['true', 'false'] %}
        {% do problems.append('`' ~ name ~ "` is '" ~ value ~ "'. Give it true or false.") %}
    {% endif %}
    {{ return(value | string | lower == 'true') }}
{% endmacro %}


{% macro _count_argument(name, value, problems) %}
    {% if not modules.re.findall('^[1-9]\\d*$', value | string) %}
        {% do problems.append('`' ~ name ~ "` is '" ~ value ~ "'. Give it a whole number above 0.") %}
    {% endif %}
    {{ return(value | int) }}
{% endmacro %}


{# A zone's name or a fixed offset, as SQL that turns the wall-clock time <scd_time> into UTC. #}
{% macro _zone_argument(name, value, problems) %}
    {% set dialect = scd._dialect() %}
    {% set offset = scd._fixed_offset(value) %}
    {% if offset is not none %}
        {{ return(dialect.add_time('<scd_time>', -offset, 'microsecond')) }}
    {% elif value is not string or not (
        modules.re.findall('^\\w+/[\\w/+-]+$', value) if scd._is_dbt_v2() else value in modules.pytz.all_timezones_set
    ) %}
        {% do problems.append('`' ~ name ~ "` is '" ~ value ~ "'. Give a name such as Europe/Berlin, or an offset in quotes such as '+02:00'.") %}
    {% elif scd._query('select ' ~ dialect.from_zone(dialect.time_literal('2020-01-01 00:00:00'), value) ~ ' is null as scd_unknown')[0][0] %}
        {% do problems.append(dialect.label ~ " does not know the zone '" ~ value ~ "'. Load its time zone tables, or give an offset such as '+02:00'.") %}
    {% endif %}
    {{ return(dialect.from_zone('<scd_time>', value)) }}
{% endmacro %}
