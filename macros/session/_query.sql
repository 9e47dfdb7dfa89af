{# The rows of a select, or of a statement such as `describe`. #}
{% macro _query(statement_sql) %}
    {{ return(run_query(statement_sql).rows) }}
{% endmacro %}
