{% macro _is_dbt_v2() %}
    {{ return(not dbt_version.startswith('1.')) }}
{% endmacro %}
