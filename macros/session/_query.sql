{# The rows of a select, or of a statement such as `describe`. #}
{% macro _query(statement_sql) %}
    {{ return(run_query(statement_sql).rows) }}
{% endmacro %}


{# Here and below, `rows` is all that follows FROM. #}
{% macro _has_rows(rows) %}
    {{ return(scd._query('select 1 as scd_found from ' ~ rows ~ ' limit 1') | length > 0) }}
{% endmacro %}


{% macro _count_rows(rows) %}
    {{ return(scd._query('select count(*) as scd_rows from ' ~ rows)[0][0] | int) }}
{% endmacro %}
