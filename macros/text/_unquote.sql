{# A name as the user means it: "Unit Price" and `Unit Price` both give Unit Price. #}
{% macro _unquote(name) %}
    {% set name = name | string | trim %}
    {% set mark = name[:1] %}
    {% if name | length > 2 and mark in ['"', '`'] and name[-1:] == mark and mark not in name[1:-1].replace(mark ~ mark, '') %}
        {{ return(name[1:-1].replace(mark ~ mark, mark)) }}
    {% endif %}
    {{ return(name) }}
{% endmacro %}
