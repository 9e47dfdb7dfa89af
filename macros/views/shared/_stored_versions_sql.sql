{# The versions that meet `condition`, as they are stored: whole, or their key and `columns`. #}
{% macro _stored_versions_sql(history, columns, condition) -%}
{%- set outputs = [] -%}
{%- if columns not in [none, 'all'] -%}
    {%- set key_names = history.key | map(attribute='name') | list -%}
    {%- for field in history.key + scd._chosen_columns(history, columns) | rejectattr('name', 'in', key_names) | list -%}
        {%- do outputs.append((field.name or field.alias, field.sql)) -%}
    {%- endfor -%}
{%- endif -%}
select
    {{ scd._select_list(history.caller_name, outputs, 'Name each column once.') or '*' }}
from {{ history.rows }} as scd_stored
where
    {{ condition }}
    {%- if history.is_deleted %}
    and {{ scd._is_version(history) }}
    {%- endif %}
{%- endmacro %}
