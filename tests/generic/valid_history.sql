{% test valid_history(model, primary_key=none, layout=none) -%}
{%- if not execute -%}
    {{- return('select 1') -}}
{%- endif -%}
{%- set history = scd._tested_history('scd.valid_history', model, primary_key, layout) -%}
{%- set ids = scd._meta_fields(history, ['scd_id', 'surrogate_key']) -%}
{%- set keys = history.key | map(attribute='alias') | join(', ') -%}
{%- set literal = scd._dialect().literal -%}
{%- set flag = [{'sql': scd._is_version(history), 'alias': 'scd_is_version'}] -%}
{%- set outputs = scd._key_outputs(history.key) + [('valid_from', 'scd_from'), ('valid_to', 'scd_to'), ('problem', 'scd_problem')] -%}

with scd_rows as (
    {{ scd._read_versions(history, ids + flag, tombstones=true) }}
),

{# Grouping costs a third of what a window over the ids does. -#}
{% for id in ids -%}
{{ id.alias }}_repeats as (
    {{ scd._repeated_ids_sql(id, history.rows) }}
),

{% endfor -%}
scd_compared as (
    select
        scd_rows.*,
        max(scd_to) over scd_earlier as scd_last_end,
        count(case when scd_is_open then 1 end) over scd_earlier as scd_open_before
    from scd_rows
    window scd_earlier as ({{ scd._by_start(history.key) }} rows between unbounded preceding and 1 preceding)
),

scd_judged as (
    select
        {{ keys }},
        scd_from,
        scd_to,
        case
            when {{ scd._key_is_null(history.key) }} then {{ 'null' if history.unknown_member else "'the key is null'" }}
            when scd_from is null then 'the version has no start'
            when scd_to = scd_from then 'the version ends when it starts'
            when scd_to < scd_from then 'the version ends before it starts'
            when scd_is_open and scd_open_before > 0 then 'the key has more than one open version'
            when scd_open_before > 0 or scd_last_end > scd_from then 'the version overlaps an earlier one'
            {%- for id in ids %}
            when {{ id.alias }} is null then case when scd_is_version then {{ literal(id.name ~ ' is null') }} end
            when {{ id.alias }}_repeats.scd_repeated_id is not null then {{ literal(id.name ~ ' is not unique') }}
            {%- endfor %}
        end as scd_problem
    from scd_compared
    {%- for id in ids %}
    left join {{ id.alias }}_repeats on {{ scd._comparable(id.alias, id.type) }} = {{ id.alias }}_repeats.scd_repeated_id
    {%- endfor %}
)

select
    {{ scd._select_list('scd.valid_history', outputs, 'Test a model that renames the key.') }}
from scd_judged
where scd_problem is not null
{%- endtest %}
