{# What two rows of a key must share to say the same thing. #}
{% macro _content(history) %}
    {{ return(history.columns + [{'alias': 'scd_is_version', 'type': {'sql': 'boolean', 'kind': 'boolean'}}]) }}
{% endmacro %}


{# True for a row that only continues the one before it. A row with a surrogate key of its own stays, as facts point to it. #}
{% macro _continues(history, end) %}
    {% set fields = scd._content(history) + ([history.surrogate_key] if history.surrogate_key else []) %}
    {{ return('(lag(' ~ end ~ ') over scd_order = scd_from and ' ~ scd._same_as_previous(fields, 'scd_order') ~ ')') }}
{% endmacro %}


{# The history's rows with their meta columns, under our names. #}
{% macro _whole_rows(history, extras=[]) %}
    {% set meta = history.stored | rejectattr('name', 'in', history.columns | map(attribute='name') | list) | list %}
    {{ return(scd._history_rows(history, meta + extras)) }}
{% endmacro %}


{# The keys in which anything is wrong. #}
{% macro _suspects_sql(history, shift) -%}
{%- set key, id = history.key | map(attribute='alias') | join(', '), scd._comparable(history.scd_id.alias, history.scd_id.type) -%}
{%- set ids = 'select ' ~ scd._aliased(history.key + [history.scd_id]) | join(', ') ~ ' from ' ~ history.relation -%}
with scd_looked as (
    select
        {{ key }},
        {{ scd._key_is_null(history.key) }}
        or {{ history.scd_id.alias }} is null
        or scd_from is null
        or scd_to <= scd_from
        or lead(scd_from) over scd_order < coalesce(scd_to, {{ scd._end_of_time() }})
        {%- if shift %}
        or {{ shift.applies.replace('<scd_time>', 'scd_from') }}
        {%- endif %}
        or {{ scd._continues(history, 'scd_to') }} as scd_is_wrong
    from ({{ scd._whole_rows(history) }}) as scd_rows
    window scd_order as (partition by {{ scd._key_group(history.key) }} order by scd_from)
),

scd_repeated as (
    {{ scd._repeated_ids_sql(history.scd_id, history.relation) }}
)

select {{ key }}
from (
    select {{ key }} from scd_looked where scd_is_wrong
    union all
    select {{ key }} from scd_repeated inner join ({{ ids }}) as scd_ids on {{ id }} = scd_repeated_id
) as scd_found
group by {{ scd._key_group(history.key) }}
{%- endmacro %}


{#
    Every row of the suspect keys, with its times in UTC and an scd_fate: null key, empty, kept, or, where another row
    with its start is kept, beaten (by `prefer`) or tied.
#}
{% macro _judged_sql(history, suspects, shift, ranking) -%}
{%- set carried = (history.key + history.stored) | map(attribute='alias') | list + ['scd_is_version'] -%}
{%- set utc = shift.sql if shift else '<scd_time>' -%}
{%- set order = scd._ranking_order(ranking) -%}
{%- set last_resort = ['scd_to is null desc', 'scd_to desc'] -%}
{%- for form in scd._comparables([history.surrogate_key, history.scd_id, history.updated_at] | select | list) -%}
    {%- do last_resort.extend(['(' ~ form ~ ') is null', form]) -%}
{%- endfor -%}
{%- set rivals = 'partition by ' ~ scd._key_group(history.key) ~ ', scd_from, scd_is_empty' -%}
with scd_damaged as (
    select
        scd_rows.{{ (carried + ranking | map(attribute='alias') | list) | join(', scd_rows.') }},
        {{ utc.replace('<scd_time>', 'scd_rows.scd_from') }} as scd_from,
        {{ utc.replace('<scd_time>', 'scd_rows.scd_to') }} as scd_to,
        {{ shift.applies.replace('<scd_time>', 'scd_rows.scd_from') if shift else 'false' }} as scd_is_shifted
    from {{ suspects }} as scd_suspects
    inner join ({{ scd._whole_rows(history, ranking) }}) as scd_rows on {{ scd._same_key(history.key, 'scd_suspects', 'scd_rows', null_matches=true) }}
),

scd_measured as (
    select scd_damaged.*, coalesce(scd_to <= scd_from, scd_from is null) as scd_is_empty from scd_damaged
)

select
    {{ carried | join(', ') }}, scd_from, scd_to, scd_is_shifted,
    case
        when {{ scd._key_is_null(history.key) }} then 'null key'
        when scd_is_empty then 'empty'
        when row_number() over ({{ rivals }} order by {{ (order + last_resort) | join(', ') }}) = 1 then 'kept'
        {%- if order %}
        when rank() over ({{ rivals }} order by {{ order | join(', ') }}) > 1 then 'beaten'
        {%- endif %}
        else 'tied'
    end as scd_fate
from scd_measured
{%- endmacro %}


{# The kept rows. One is scd_inside where an earlier row ends later, and scd_outlasted where no row follows it directly either. #}
{% macro _neighbours_sql(history, judged) -%}
{%- set end = 'coalesce(scd_to, ' ~ scd._end_of_time() ~ ')' -%}
{%- set order = 'partition by ' ~ scd._key_group(history.key) ~ ' order by scd_from' -%}
{%- set inside = 'max(' ~ end ~ ') over (' ~ order ~ ' rows unbounded preceding) > ' ~ end -%}
select
    scd_judged.*,
    {{ inside }} as scd_inside,
    {{ inside }} and coalesce(lead(scd_from) over ({{ order }}) > scd_to, true) as scd_outlasted
from {{ judged }} as scd_judged
where scd_fate = 'kept'
{%- endmacro %}


{# The kept rows, each cut at the next one's start. Of a run of equal neighbours, the scd_is_head stays and lasts until scd_end. #}
{% macro _mended_sql(history, judged, nested) -%}
{%- set key, far = scd._key_group(history.key), scd._end_of_time() -%}
{%- set order = 'partition by ' ~ key ~ ' order by scd_from' -%}
with scd_kept as (
    {%- if nested == 'outer' %}
    select *
    from (
        select scd_neighbours.*, max(case when scd_outlasted then 1 else 0 end) over (partition by {{ key }}) as scd_in_doubt
        from ({{ scd._neighbours_sql(history, judged) }}) as scd_neighbours
    ) as scd_doubted
    where not (scd_inside and scd_in_doubt = 1)
    {%- else %}
    select * from {{ judged }} where scd_fate = 'kept'
    {%- endif %}
),

scd_cut as (
    select scd_kept.*, least(coalesce(scd_to, {{ far }}), coalesce(lead(scd_from) over ({{ order }}), {{ far }})) as scd_cut_at
    from scd_kept
),

scd_compared as (
    select scd_cut.*, not coalesce({{ scd._continues(history, 'scd_cut_at') }}, false) as scd_is_head
    from scd_cut
    window scd_order as ({{ order }})
),

scd_runs as (
    select scd_compared.*, sum(case when scd_is_head then 1 else 0 end) over ({{ order }} rows unbounded preceding) as scd_run
    from scd_compared
)

select
    {{ (history.key + history.stored) | map(attribute='alias') | join(', ') }}, scd_from, scd_to, scd_is_head,
    scd_cut_at < coalesce(scd_to, {{ far }}) as scd_is_cut,
    nullif(max(scd_cut_at) over (partition by {{ key }}, scd_run), {{ far }}) as scd_end,
    {{ history.scd_id.alias }} is null
        or count(*) over (partition by {{ scd._comparable(history.scd_id.alias, history.scd_id.type) }}, scd_is_head) > 1 as scd_needs_id
from scd_runs
{%- endmacro %}
