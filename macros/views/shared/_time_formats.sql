{# How a column of this type holds times: 'timestamp', 'date' or 'yyyymmdd'. #}
{% macro _time_format_of(type) %}
    {{ return({'date': 'date', 'integer': 'yyyymmdd', 'decimal': 'yyyymmdd'}.get(type.kind if type else none, 'timestamp')) }}
{% endmacro %}


{# The reverse, for a column whose type cannot be looked up. #}
{% macro _type_of_format(format) %}
    {{ return({
        'timestamp': scd._dialect().time_type,
        'timestamptz': {'kind': 'instant'},
        'date': {'kind': 'date', 'sql': 'date'},
        'yyyymmdd': scd._dialect().number_type
    }[format]) }}
{% endmacro %}


{# A field as a UTC time. A day is its midnight. #}
{% macro _read_time(field) %}
    {% set dialect = scd._dialect() %}
    {% if scd._time_format_of(field.type) != 'yyyymmdd' %}
        {{ return(dialect.as_time(field.sql, field.type)) }}
    {% endif %}
    {% set digits = 'lpad(' ~ dialect.text(field.sql, none) ~ ", 8, '0')" %}
    {% set text = 'concat(substr(' ~ digits ~ ", 1, 4), '-', substr(" ~ digits ~ ", 5, 2), '-', substr(" ~ digits ~ ', 7, 2))' %}
    {{ return(dialect.as_time('case when ' ~ field.sql ~ ' is not null then ' ~ text ~ ' end', {'kind': 'date'})) }}
{% endmacro %}


{# A UTC time in a format. The formats of whole days take its day in `zone`. #}
{% macro _format_time(time, format, zone='UTC') %}
    {% if format == 'timestamp' %}
        {{ return(time) }}
    {% endif %}
    {% set dialect = scd._dialect() %}
    {% set offset = scd._fixed_offset(zone) %}
    {% set day = dialect.day(dialect.add_time(time, offset, 'microsecond') if offset else time, zone if offset is none else none) %}
    {{ return(day if format == 'date' else '(year(' ~ day ~ ') * 10000 + month(' ~ day ~ ') * 100 + day(' ~ day ~ '))') }}
{% endmacro %}


{# The day of a UTC time in `zone`, as that date's midnight in UTC. #}
{% macro _midnight(time, zone) %}
    {{ return(scd._dialect().as_time(scd._format_time(time, 'date', zone), {'kind': 'date'})) }}
{% endmacro %}


{# An engine may answer null for a zone that it does not know. #}
{% macro _check_zone(caller_name, zone) %}
    {% set day = scd._format_time(scd._dialect().time_literal('2020-01-01 00:00:00'), 'date', zone | string) %}
    {% if zone != 'UTC' and scd._query('select ' ~ day ~ ' as scd_day')[0][0] is none %}
        {% do scd._reject(caller_name, [
            "time_zone is '" ~ zone ~ "', which " ~ scd._dialect().label ~ " does not know. Give a name such as 'Europe/Paris',"
            ~ " after loading the server's time zone tables, or an offset such as '+01:00'."
        ]) %}
    {% endif %}
{% endmacro %}
