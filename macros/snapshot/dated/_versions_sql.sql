{#
    The rows that the history should hold for the observed keys. scd_follows marks a version that starts as another
    ends, scd_gone one that ends in a delete, and scd_opened is the start of the version whose values a row holds.
#}
{% macro _versions_sql(run, work) -%}
{%- set history = run.history -%}
{%- set key = history.key | map(attribute='alias') | list -%}
{%- set follows = 'coalesce(not scd_last.scd_deleted and (scd_last.scd_expires is null or scd_last.scd_expires >= scd_this.scd_time), false)' -%}
{%- set values = {} -%}
{%- for field in history.key + history.columns + run.expressions -%}
    {%- do values.update({field.alias: field.alias}) -%}
{%- endfor -%}
{%- for column in run.type_0 + run.type_1 -%}
    {%- do values.update({column.alias: 'scd_fixed_' ~ loop.index}) -%}
{%- endfor -%}
with
{%- if work.stored %}
{#- Equal neighbours come from an earlier config or a dropped column, and stay apart. #}
scd_pinned as (
    select scd_this.{{ key | join(', scd_this.') }}, scd_this.scd_from
    from {{ work.stored }} as scd_this
    inner join {{ work.stored }} as scd_last
        on {{ scd._same_key(history.key, 'scd_this', 'scd_last') }} and scd_this.scd_from = scd_last.scd_to
    where scd_this.scd_is_version and scd_last.scd_is_version and {{ scd._same_fields(run.checked, 'scd_this', 'scd_last') }}
),
{% endif %}
scd_boundaries as (
    select scd_this.{{ key | join(', scd_this.') }}, scd_this.scd_time as scd_from, scd_this.scd_place, {{ follows }} as scd_follows
    from {{ work.observed }} as scd_this
    left join {{ work.observed }} as scd_last
        on {{ scd._same_key(history.key, 'scd_this', 'scd_last') }} and scd_this.scd_place = scd_last.scd_place + 1
    {%- if work.stored %}
    left join scd_pinned on {{ scd._same_key(history.key, 'scd_this', 'scd_pinned') }} and scd_this.scd_time = scd_pinned.scd_from
    {%- endif %}
    where
        not scd_this.scd_deleted
        and not ({{ follows }} and {{ scd._same_fields(run.checked, 'scd_this', 'scd_last') }} {{- ' and scd_pinned.scd_from is null' if work.stored }})
    union all
    select {{ key | join(', ') }}, case when scd_expires < scd_next_time then scd_expires else coalesce(scd_next_time, scd_expires) end, null, false
    from {{ work.observed }}
    where not scd_deleted and (scd_next_deleted or scd_expires < scd_next_time or (scd_next_time is null and scd_expires is not null))
),

scd_spans as (
    select
        {{ key | join(', ') }},
        scd_from,
        lead(scd_from) over scd_key as scd_to,
        scd_place is not null as scd_is_version,
        scd_follows,
        coalesce(lead(scd_place is null) over scd_key, false) as scd_gone,
        coalesce(scd_place, lag(scd_place) over scd_key) as scd_opener
    from scd_boundaries
    window scd_key as (partition by {{ scd._key_group(history.key) }} order by scd_from)
)

select
    {%- for alias, value in values.items() %}
    scd_observed.{{ value }} as {{ alias }},
    {%- endfor %}
    scd_spans.scd_from,
    scd_spans.scd_to,
    scd_spans.scd_is_version,
    scd_spans.scd_follows,
    scd_spans.scd_gone,
    scd_observed.scd_time as scd_opened
from scd_spans
inner join {{ work.observed }} as scd_observed
    on {{ scd._same_key(history.key, 'scd_spans', 'scd_observed') }} and scd_spans.scd_opener = scd_observed.scd_place
{%- if run.settings.layout.hard_deletes != 'new_record' %}
{%- set keeps_tombstones = run.before and run.before.is_deleted %}
{%- if keeps_tombstones %}
left join {{ work.stored }} as scd_tombstone
    on {{ scd._same_key(history.key, 'scd_spans', 'scd_tombstone') }}
    and scd_spans.scd_from = scd_tombstone.scd_from and not scd_tombstone.scd_is_version
{%- endif %}
where scd_spans.scd_is_version {{- ' or scd_tombstone.scd_from is not null' if keeps_tombstones }}
{%- endif %}
{%- endmacro %}
