{% macro _fail(message) %}
    {% do exceptions.raise_compiler_error('scd: ' ~ message) %}
{% endmacro %}
