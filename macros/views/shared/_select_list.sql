{# The select list for `outputs`, pairs of name and SQL. `fix` tells the user what to do if two share a name, or one is in `taken`. #}
{% macro _select_list(caller_name, outputs, fix, taken=[]) %}
    {% set quote = scd._dialect().quote %}
    {% set seen = taken | map('lower') | list %}
    {% set items = [] %}
    {% for name, value in outputs %}
        {% if name | lower in seen %}
            {% do scd._reject(caller_name, ['The result would have two columns named ' ~ name ~ '. ' ~ fix]) %}
        {% endif %}
        {% do seen.append(name | lower) %}
        {% do items.append(value ~ ' as ' ~ quote(name)) %}
    {% endfor %}
    {{ return(items | join(',\n    ')) }}
{% endmacro %}


{# Outputs for a key. A part that is an expression goes by its alias, such as scd_key_1. #}
{% macro _key_outputs(keys, prefix='') %}
    {% set outputs = [] %}
    {% for key in keys %}
        {% do outputs.append((key.name or key.alias, prefix ~ key.alias)) %}
    {% endfor %}
    {{ return(outputs) }}
{% endmacro %}
