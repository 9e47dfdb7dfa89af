{% test matches_source(model, source=none, columns=none, primary_key=none, layout=none) -%}
{%- set me = 'scd.matches_source' -%}
{%- if not execute -%}
    {{- return('select 1') -}}
{%- endif -%}
{%- do scd._reject(me, [] if source else ["Pass source, the rows to compare with, such as source('app', 'users') or ref('users')."]) -%}
{%- set history = scd._tested_history(me, model, primary_key, layout) -%}
{%- set pairs = scd._source_pairs(history, source, columns) -%}
{%- set keys = history.key | map(attribute='alias') | join(', ') -%}
{%- set on_key = scd._same_key(pairs.key, 'scd_source', 'scd_open') -%}
{%- set deletes = not history.config or (scd._layout(history.config).hard_deletes != 'ignore' and not pairs.scoped) -%}

with scd_source as (
    select {{ scd._aliased(pairs.source) | join(', ') }}, true as scd_present
    from {{ scd._from_item(source) }} as scd_given
),

scd_open as (
    {{ scd._read_versions(dict(history, key=pairs.key), pairs.columns, scd._reads_open(history)) }}
),

scd_judged as (
    select
        scd_source.{{ history.key | map(attribute='alias') | join(', scd_source.') }},
        case
            when scd_open.scd_is_open is null then 'the key has no open version'
            else concat('the source differs in ', {{ scd._differing_names(pairs.columns, 'scd_source.<alias>', 'scd_open.<alias>') }})
        end as scd_problem
    from scd_source
    left join scd_open on {{ on_key }}
    where scd_open.scd_is_open is null or not {{ scd._same_fields(pairs.columns, 'scd_source', 'scd_open') }}
    {%- if deletes %}

    union all

    select scd_open.{{ history.key | map(attribute='alias') | join(', scd_open.') }}, 'the key is open, but not in the source'
    from scd_open
    left join scd_source on {{ on_key }}
    where scd_source.scd_present is null {%- if history.unknown_member %} and not {{ scd._key_is_null(history.key, 'scd_open.') }} {%- endif %}
    {%- endif %}
    {%- for rows, problem in [('scd_source', 'the key is repeated in the source'), ('scd_open', 'the key has more than one open version')] %}

    union all

    select {{ keys }}, '{{ problem }}' from {{ rows }} group by {{ scd._key_group(pairs.key) }} having count(*) > 1
    {%- endfor %}
)

select
    {{ scd._select_list(me, scd._key_outputs(history.key) + [('problem', 'scd_problem')], 'Test a model that renames the key.') }}
from scd_judged
{%- endtest %}
