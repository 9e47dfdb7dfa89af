{#
    Every time at which an extract is known to have been taken: in the source, noted in the state, or a stored boundary.
    The rows of a time are in the source, or itemised among the remembered observations, or else read from the history.
    A run of times of the last kind is a window, and counts as one step. scd_step is when a time's step starts, and
    scd_next_step when the following one does.
#}
{% macro _timeline_sql(run, work) -%}
{%- set state = scd._state(run.session) -%}
with scd_mentions as (
    select distinct scd_time, 1 as scd_given, 0 as scd_noted from {{ work.given }}
    {%- if work.stored %}
    union all
    select distinct scd_from, 0, 0 from {{ work.stored }}
    union all
    select distinct scd_to, 0, 0 from {{ work.stored }} where scd_to is not null
    {%- if state.exists %}
    union all
    select scd_time, 0, case when scd_fact = 'extract' then 1 else 2 end
    from {{ state.relation }}
    where scd_fact in ('extract', 'itemised_extract')
    {%- endif %}
    {%- if work.memory.before %}
    union all
    select distinct {{ scd._start_time(work.memory.before) }}, 0, 0 from {{ work.memory.before.relation }}
    {%- endif %}
    {%- endif %}
),

scd_times as (
    select
        scd_time,
        max(scd_given) = 1 as scd_in_source,
        max(scd_noted) > 0 as scd_is_noted,
        max(scd_noted) = 2 as scd_is_itemised,
        max(scd_given) = 0 and max(scd_noted) < 2 as scd_in_window
    from scd_mentions
    group by scd_time
),

scd_steps as (
    select
        scd_times.*,
        case when not (scd_in_window and coalesce(lag(scd_in_window) over (order by scd_time), false)) then scd_time end as scd_starts
    from scd_times
)

select
    scd_steps.*,
    max(scd_starts) over (order by scd_time rows between unbounded preceding and current row) as scd_step,
    min(scd_starts) over (order by scd_time desc rows between unbounded preceding and 1 preceding) as scd_next_step
from scd_steps
{%- endmacro %}
