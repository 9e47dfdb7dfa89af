{# One MERGE. A row that both meets stored rows and adds one comes in twice, once for each. #}
{% macro _databricks_write(session, history, change) -%}
{%- set roles = [] -%}
{%- do roles.extend([('true', 'true')] if change.when_delete or change.when_update else []) -%}
{%- do roles.extend([('false', change.when_insert)] if change.when_insert else []) -%}
{%- set guard = session.unmoved if history.relation.identifier == session.relation.identifier else none -%}
merge into {{ history.relation }} as scd_history
using (
    select *
    from (
        {%- for meets, condition in roles %}
        select scd_incoming.*, {{ meets }} as scd_meets from {{ change.rows }} as scd_incoming where {{ condition }}
        {{- '\n        union all' if not loop.last }}
        {%- endfor %}
    ) as scd_rows
    {%- if guard %}
    where {{ guard }}
    {%- endif %}
) as scd_incoming
on scd_incoming.scd_meets and {{ change.match }}
{%- if change.when_delete %}
when matched and ({{ change.when_delete }}) then delete
{%- endif %}
{%- if change.when_update %}
when matched and ({{ change.when_update }}) then update set
    {{ change.assignments | join(',\n    ') }}
{%- endif %}
{%- if change.when_insert %}
when not matched and not scd_incoming.scd_meets then insert ({{ change.insert_columns | join(', ') }})
values (
    {{ change.insert_values | join(',\n    ') }}
)
{%- endif %}
{%- endmacro %}
