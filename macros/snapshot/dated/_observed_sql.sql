{#
    One observation for each key and time, numbered by scd_place, with the time and kind of the next.
    scd_expires is the next extract that would end the key by lacking it. scd_fixed_<n> is the key's value of its
    nth type 0 or type 1 column.
#}
{% macro _observed_sql(run, work) -%}
{%- set key_group = scd._key_group(run.history.key, 'scd_winners.') -%}
{%- set expires = work.timeline and run.settings.layout.hard_deletes != 'ignore' -%}
{%- set scope = run.scope | map(attribute='alias') | list -%}
{%- set winners = scd._first_candidates_sql(run, work) -%}
{%- set winners = scd._scratch(run.session, 'winners', winners, reused=true) if scope else '(\n' ~ winners ~ '\n)' -%}
{%- if scope -%}
with scd_scopes as (
    select
        {{ scope | join(', ') }},
        scd_step,
        lead(scd_step) over (partition by {{ scd._key_group(run.scope) }} order by scd_step) as scd_next_step
    from (
        select {{ scope | join(', ') }}, scd_timeline.scd_step
        from {{ winners }} as scd_winners
        inner join {{ work.timeline }} as scd_timeline on scd_winners.scd_time = scd_timeline.scd_time
        group by {{ scd._key_group(run.scope) }}, scd_timeline.scd_step
    ) as scd_covered
)
{%- endif %}

select
    scd_winners.*,
    {%- for column in run.type_0 + run.type_1 %}
    first_value(scd_winners.{{ column.alias }}) over (
        partition by {{ key_group }}
        order by
            scd_winners.scd_deleted,
            scd_winners.{{ column.alias }} is null and instr(scd_winners.scd_had, {{ scd._had_literal([column]) }}) = 0,
            scd_winners.scd_time {{- ' desc' if column in run.type_1 }}
    ) as scd_fixed_{{ loop.index }},
    {%- endfor %}
    {{ ('scd_scopes' if scope else 'scd_timeline') ~ '.scd_next_step' if expires else scd._dialect().null(scd._dialect().time_type) }} as scd_expires,
    row_number() over scd_key as scd_place,
    lead(scd_winners.scd_time) over scd_key as scd_next_time,
    lead(scd_winners.scd_deleted) over scd_key as scd_next_deleted
from {{ winners }} as scd_winners
{%- if expires %}
inner join {{ work.timeline }} as scd_timeline on scd_winners.scd_time = scd_timeline.scd_time
{%- endif %}
{%- if scope %}
inner join scd_scopes
    on {{ scd._same_fields(run.scope, 'scd_winners', 'scd_scopes') }} and scd_timeline.scd_step = scd_scopes.scd_step
{%- endif %}
window scd_key as (partition by {{ key_group }} order by scd_winners.scd_time)
{%- endmacro %}
