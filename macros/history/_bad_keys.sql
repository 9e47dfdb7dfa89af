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
        {% do found.append(scd._key_label(keys + within, row) ~ ' (' ~ scd._counted(row['scd_rows'] | int, 'row') ~ ')') %}
    {% endfor %}
    {{ return(scd._first_five(found)) }}
{% endmacro %}
