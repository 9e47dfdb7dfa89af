{% macro _mysql_time_literal(text) %}
    {{ return('timestamp ' ~ scd._mysql_literal(text)) }}
{% endmacro %}


{% macro _mysql_time_text(time) %}
    {{ return('date_format(' ~ time ~ ", '%Y-%m-%d %H:%i:%s.%f')") }}
{% endmacro %}


{% macro _mysql_as_time(value, type) %}
    {% if not type or type.kind == 'timestamp' %}
        {{ return(value) }}
    {% elif type.kind == 'instant' %}
        {{ return('convert_tz(' ~ value ~ ", @@session.time_zone, '+00:00')") }}
    {% elif type.kind == 'text' %}
        {# A cast would turn a time with an offset into the session's zone, and MariaDB would drop the offset. #}
        {{ return(
            'case when ' ~ value ~ " regexp ':.*[-+][0-9]{2}:[0-9]{2}$' then convert_tz(cast(left(" ~ value ~ ', char_length(' ~ value
            ~ ') - 6) as datetime(6)), right(' ~ value ~ ", 6), '+00:00') else cast(trim(trailing 'Z' from " ~ value ~ ') as datetime(6)) end'
        ) }}
    {% endif %}
    {{ return('cast(' ~ value ~ ' as datetime(6))') }}
{% endmacro %}


{% macro _mysql_from_time(time, type) %}
    {{ return('convert_tz(' ~ time ~ ", '+00:00', @@session.time_zone)" if type and type.kind == 'instant' else time) }}
{% endmacro %}


{% macro _mysql_add_time(time, amount, unit) %}
    {{ return('(' ~ time ~ ' + interval (' ~ amount ~ ') ' ~ unit ~ ')') }}
{% endmacro %}


{% macro _mysql_sentinel(expression, type) %}
    {{ return('cast(' ~ expression ~ (' as date)' if type.kind == 'date' else ' as datetime(6))')) }}
{% endmacro %}
