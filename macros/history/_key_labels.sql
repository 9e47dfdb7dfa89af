{# Up to five of the keys in `rows`, a FROM item with the key's aliases, in words; '' if there are none. #}
{% macro _some_keys(keys, rows, where='true') %}
    {% set outputs, labels = scd._label_parts(keys), [] %}
    {% for row in scd._query(
        'select ' ~ outputs | join(', ') ~ ' from ' ~ rows ~ ' where ' ~ where ~ ' group by ' ~ scd._key_group(keys) ~ ' limit 6'
    ) %}
        {% do labels.append(scd._key_label(keys, row)) %}
    {% endfor %}
    {{ return(scd._first_five(labels)) }}
{% endmacro %}


{% macro _first_five(labels) %}
    {{ return((labels | sort)[:5] | join('; ') ~ ('; and more' if labels | length > 5 else '')) }}
{% endmacro %}


{# The select list that gives _key_label its texts. #}
{% macro _label_parts(keys) %}
    {% set parts = [] %}
    {% for key in keys %}
        {% do parts.append(scd._dialect().text(key.alias, key.type) ~ ' as scd_text_' ~ loop.index) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# `texts` starts with the text of each part of the key. #}
{% macro _key_label(keys, texts) %}
    {% set parts = [] %}
    {% for key in keys %}
        {% set text = texts[loop.index0] %}
        {% set mark = "'" if key.type and key.type.kind == 'text' else '' %}
        {% do parts.append((key.name or key.sql) ~ '=' ~ ('null' if text is none else mark ~ text[:100] ~ mark)) %}
    {% endfor %}
    {{ return(parts | join(', ')) }}
{% endmacro %}
