{# A TIMESTAMP is an instant, and casts to and from it use the session's zone. None of these do. #}

{% macro _databricks_time_literal(text) %}
    {{ return('timestamp ' ~ scd._databricks_literal(text ~ 'Z')) }}
{% endmacro %}


{% macro _databricks_time_text(time) %}
    {% set whole_seconds = 'left(cast(' ~ scd._databricks_from_time(time, {'kind': 'timestamp'}) ~ ' as string), 19)' %}
    {{ return('concat(' ~ whole_seconds ~ ", '.', lpad(cast(pmod(unix_micros(" ~ time ~ "), 1000000) as string), 6, '0'))") }}
{% endmacro %}


{% macro _databricks_as_time(value, type) %}
    {% if not type or type.kind == 'instant' %}
        {{ return(value) }}
    {% endif %}
    {% set as_utc = 'cast(concat(cast(cast(' ~ value ~ " as timestamp_ntz) as string), 'Z') as timestamp)" %}
    {% if type.kind == 'text' %}
        {{ return('case when ' ~ value ~ " rlike ':.*[-+Z]' then cast(" ~ value ~ ' as timestamp) else ' ~ as_utc ~ ' end') }}
    {% endif %}
    {{ return(as_utc) }}
{% endmacro %}


{% macro _databricks_from_time(time, type) %}
    {% if not type or type.kind == 'instant' %}
        {{ return(time) }}
    {% endif %}
    {{ return("(cast('1970-01-01' as timestamp_ntz) + interval '0.000001' second * unix_micros(" ~ time ~ '))') }}
{% endmacro %}


{% macro _databricks_add_time(time, amount, unit) %}
    {% set microseconds = {'microsecond': 1, 'day': 86400000000}[unit] %}
    {{ return('timestamp_micros(unix_micros(' ~ time ~ ') + (' ~ amount ~ ') * ' ~ microseconds ~ ')') }}
{% endmacro %}


{% macro _databricks_sentinel(expression, type) %}
    {{ return('cast(' ~ expression ~ ' as ' ~ type.sql ~ ')') }}
{% endmacro %}
