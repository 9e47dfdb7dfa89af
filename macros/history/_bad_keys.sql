{# A select of the keys that are null or repeated in `rows`, a FROM item with the aliases of `keys` and of `within`. #}
{% macro _bad_keys_sql(keys, rows, within=[]) -%}
select {{ (keys + within) | map(attribute='alias') | join(', ') }}, count(*) as scd_rows
from {{ rows }}
group by {{ scd._key_group(keys + within) }}
having count(*) > 1 or {{ scd._key_is_null(keys) }}
{%- endmacro %}


{# Up to five such keys in words, such as "id=7 (2 rows)", or '' if there are none. #}
{% macro _bad_keys(keys, rows, within=[]) %}
    {% set outputs = scd._label_parts(keys + within) %}
    {% set found = [] %}
    {% set bad = scd._bad_keys_sql(keys, rows, within) %}
    {% for row in scd._query('select ' ~ outputs | join(', ') ~ ', scd_rows from (\n' ~ bad ~ '\nlimit 6\n) as scd_bad_keys') %}
        {% set count = row['scd_rows'] | int %}
        {% do found.append(scd._key_label(keys + within, row) ~ ' (' ~ count ~ (' row)' if count == 1 else ' rows)')) %}
    {% endfor %}
    {{ return((found | sort)[:5] | join('; ') ~ ('; and more' if found | length > 5 else '')) }}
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
