{# Splits at the commas that lie outside quotes and brackets. #}
{% macro _split(text, opening='([{', closing=')]}') %}
    {% if ',' not in text %}
        {{ return([text | trim]) }}
    {% endif %}
    {% set parts = [] %}
    {% set scan = namespace(depth=0, part='') %}
    {% for token in modules.re.findall("'[^']*'|\"[^\"]*\"|`[^`]*`|\\w+|\\W", text) %}
        {% if token == ',' and scan.depth == 0 %}
            {% do parts.append(scan.part | trim) %}
            {% set scan.part = '' %}
        {% else %}
            {% set scan.depth = scan.depth + (1 if token in opening else -1 if token in closing else 0) %}
            {% set scan.part = scan.part ~ token %}
        {% endif %}
    {% endfor %}
    {{ return(parts + [scan.part | trim]) }}
{% endmacro %}
