{# A key that is one integer column allows shortcuts. They need its range, which the query that counts the rows can give. #}
{% macro _is_integer_key(keys) %}
    {{ return(keys | length == 1 and keys[0].name and keys[0].type.kind == 'integer' and (keys[0].stored or keys[0]).type.kind == 'integer') }}
{% endmacro %}


{% macro _key_range_items(keys) %}
    {{ return('min(' ~ keys[0].sql ~ ') as scd_lowest, max(' ~ keys[0].sql ~ ') as scd_highest') }}
{% endmacro %}


{#
    `rows`, a FROM item with the key's alias, narrowed to those whose key may be null or repeated. `counted` is a row with
    scd_rows and any _key_range_items. Where that range is dense, a bitmap clears its keys ten times as fast as grouping.
#}
{% macro _key_suspects(rows, counted) %}
    {% set has_repeats = scd._dialect().has_repeats %}
    {% if not has_repeats or counted.get('scd_highest') is none %}
        {{ return(rows) }}
    {% endif %}
    {% set lowest, highest = counted['scd_lowest'] | int, counted['scd_highest'] | int %}
    {% if highest - lowest > [counted['scd_rows'] | int * 100, 500000000] | min or [highest, -lowest] | max > 2 ** 52 %}
        {{ return(rows) }}
    {% endif %}
    {% set in_range = 'scd_key_1 between ' ~ lowest ~ ' and ' ~ highest %}
    {{ return(
        '(\n    select scd_key_1 from ' ~ rows ~ '\n    where not coalesce(' ~ in_range ~ ', false) or (select '
        ~ has_repeats('scd_key_1', lowest, highest) ~ ' from ' ~ rows ~ ' where ' ~ in_range ~ ')\n) as scd_suspects'
    ) }}
{% endmacro %}
