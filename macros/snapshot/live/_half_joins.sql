{# For engines without a full join. Each half names no more columns than it must, so that an index can answer it. #}

{# The open keys that the source lacks. #}
{% macro _absent_sql(run, outputs, plan) -%}
{%- set history = run.history -%}
{%- set tombstones = run.settings.layout.hard_deletes == 'new_record' -%}
{%- set kept = (history.key + (history.columns if tombstones else [])) | map(attribute='alias') | list -%}
select
    'absent',
    {%- for alias in outputs %}
    {{ 'scd_old.' ~ alias if alias in kept else 'scd_old.scd_from' if alias == 'scd_since' else 'null' }},
    {%- endfor %}
    null
from (
    {{ scd._open_rows_sql(run, plan.hint if run.before.is_deleted or run.scope else '', none if tombstones else run.scope) }}
) as scd_old
left join (select {{ history.key | map(attribute='alias') | join(', ') }}, 1 as scd_present from scd_source {{ plan.once }}) as scd_new
    on {{ scd._by_hash(plan, scd._same_key(history.key, 'scd_new', 'scd_old')) }}
where scd_new.scd_present is null {{- ' and scd_old.scd_in_scope' if run.scope }}
{%- endmacro %}


{# True if a run may look for new integer keys above the highest open one first, as that is where a sequence puts them. #}
{% macro _may_ascend(run) %}
    {{ return(
        run.settings.layout.hard_deletes == 'invalidate' and not (run.before.is_deleted or run.scope or run.settings.deleted_when or run.observed_at)
    ) }}
{% endmacro %}


{#
    The rows of `compared_sql`, which covers the open keys, and then the new keys. No two open rows share a key. So if
    the source has as many rows up to the highest as there are open keys that it has, none of those is new, repeated or
    null, and only the rows above need a look. Otherwise all do.
#}
{% macro _ascending_sql(run, compared_sql, outputs, plan) -%}
{%- set is_above = 'scd_key_1 > ' ~ run.clock.open['scd_highest'] | int -%}
{%- set given = ['scd_key_1', 'scd_time'] + run.history.columns | map(attribute='alias') | list -%}
scd_compared as (
{{ compared_sql }}
{{ plan.once }}
),

scd_unmatched as (
    select *
    from scd_source
    where
        {{ is_above }}
        or (select count(*) from scd_source) - (select count(*) from scd_source where {{ is_above }})
        <> {{ run.clock.open_rows }} - (select count(*) from scd_compared where scd_action = 'absent')
)

select * from scd_compared

union all

select 'new', {% for alias in outputs %}{{ 'scd_new.' ~ alias if alias in given else 'null' }}, {% endfor %}null
from scd_unmatched as scd_new
left join ({{ scd._open_rows_sql(run, '', []) }}) as scd_old on scd_new.scd_key_1 = scd_old.scd_key_1
where scd_old.scd_present is null
{%- endmacro %}


{# A join condition in which no index fits the side of scd_new. #}
{% macro _by_hash(plan, condition) %}
    {{ return(modules.re.sub('(scd_new\\.\\w+)', plan.unindexed ~ '(\\1)', condition)) }}
{% endmacro %}
