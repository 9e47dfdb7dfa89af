{% macro _add_refresh_hook() %}
{% endmacro %}
