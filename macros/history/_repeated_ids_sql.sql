{# A select of the values of the field `id` that `rows`, a FROM item that takes an alias, holds more than once, in their exact form. #}
{% macro _repeated_ids_sql(id, rows) -%}
select {{ scd._comparable(id.sql, id.type) }} as scd_repeated_id
    from {{ rows }} as scd_stored
    group by 1
    having count(*) > 1
{%- endmacro %}
