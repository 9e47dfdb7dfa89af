{# How a field of a nested `value` is read, where `item` names each element of a list or entry of a map. #}
{% macro _nested_field(value, item, type, field) %}
    {% if type.kind == 'list' %}
        {{ return(item) }}
    {% endif %}
    {{ return('(' ~ (value if type.kind == 'struct' else item) ~ ').' ~ scd._dialect().quote(field.name)) }}
{% endmacro %}


{# A nested value made anew from an expression for each field. A map comes back as the list of its entries. #}
{% macro _rebuild_nested(value, item, type, fields) %}
    {% set dialect = scd._dialect() %}
    {% if type.kind == 'list' %}
        {{ return(dialect.each(value, item, fields['item'])) }}
    {% elif type.kind == 'map' %}
        {{ return(dialect.each('map_entries(' ~ value ~ ')', item, dialect.struct(fields))) }}
    {% endif %}
    {{ return('case when ' ~ value ~ ' is not null then ' ~ dialect.struct(fields) ~ ' end') }}
{% endmacro %}
