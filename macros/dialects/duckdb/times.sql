{% macro _duckdb_time_literal(text) %}
    {{ return('timestamp ' ~ scd._duckdb_literal(text)) }}
{% endmacro %}


{% macro _duckdb_time_text(time) %}
    {{ return('strftime(' ~ time ~ ", '%Y-%m-%d %H:%M:%S.%f')") }}
{% endmacro %}


{% macro _duckdb_as_time(value, type) %}
    {% if not type or type.sql == 'TIMESTAMP' %}
        {{ return(value) }}
    {% elif type.kind == 'instant' %}
        {{ return("timezone('UTC', cast(" ~ value ~ ' as timestamptz))') }}
    {% elif type.kind == 'text' %}
        {# A plain cast drops the offset. #}
        {{ return(
            'case when regexp_matches(' ~ value ~ ", ':.*[-+Z]') then timezone('UTC', cast(" ~ value ~ ' as timestamptz))'
            ~ ' else cast(' ~ value ~ ' as timestamp) end'
        ) }}
    {% endif %}
    {{ return('cast(' ~ value ~ ' as timestamp)') }}
{% endmacro %}


{% macro _duckdb_from_time(time, type) %}
    {{ return("timezone('UTC', " ~ time ~ ')' if type and type.kind == 'instant' else time) }}
{% endmacro %}


{% macro _duckdb_add_time(time, amount, unit) %}
    {{ return('(' ~ time ~ ' + interval (' ~ amount ~ ') ' ~ unit ~ ')') }}
{% endmacro %}


{% macro _duckdb_sentinel(expression, type) %}
    {{ return('cast(' ~ expression ~ ' as ' ~ type.sql ~ ')') }}
{% endmacro %}
