{% macro _as_list(value) %}
    {% if value is none or value is undefined %}
        {{ return([]) }}
    {% endif %}
    {{ return([value] if value is string or value is mapping or value is not iterable else value | list) }}
{% endmacro %}
