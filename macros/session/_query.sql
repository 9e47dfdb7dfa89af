{# The rows of a select, or of a statement such as `describe`. #}
{% macro _query(statement_sql) %}
    {{ return(run_query(statement_sql).rows) }}
{% endmacro %}


{# `rows` is a FROM item, with a WHERE clause if need be. #}
{% macro _has_rows(rows) %}
    {{ return(scd._query('select 1 as scd_found from ' ~ rows ~ ' limit 1') | length > 0) }}
{% endmacro %}
