{#
    One statement, and so one state of the source, gives a row for each key that needs a write. Its scd_action is
    new, changed, overwritten (in type 0 or type 1 columns only), deleted (by scd_deleted_when), absent, or refined
    (only in that scd.federated gives the exact form of a stored value).
    Rows with the actions source_rows, bad_key and in_scope carry an scd_count for the guards.
#}
{% macro _changes_sql(run, source_sql) -%}
{%- set dialect, history, before = scd._dialect(), run.history, run.before -%}
{%- set mode = run.settings.layout.hard_deletes -%}
{%- set gone = '(scd_new.scd_present is null or scd_new.scd_deleted)' -%}
{%- set same = scd._same_fields(run.checked, 'scd_new', 'scd_old') -%}
{%- set overwrites = ['not ' ~ scd._same_fields(run.type_1, 'scd_new', 'scd_old')] if run.type_1 else [] -%}
{%- for column in scd._unsettled(run).type_0 or [] -%}
    {%- do overwrites.append('(scd_old.' ~ column.alias ~ ' is null and scd_new.' ~ column.alias ~ ' is not null)') -%}
{%- endfor -%}
{%- set alike = [scd._same_fields(
    run.checked | rejectattr('alias', 'in', run.adopted | map(attribute='alias') | list) | list, 'scd_new', 'scd_old'
)] if run.adopted else [same] -%}
{%- for column in run.adopted -%}
    {%- do alike.append('(' ~ scd._same_fields([column], 'scd_new', 'scd_old') ~ ' or ' ~ column.alike ~ ')') -%}
{%- endfor -%}

{%- set outputs = {} -%}
{%- for key in history.key -%}
    {%- do outputs.update({key.alias: 'coalesce(scd_new.' ~ key.alias ~ ', scd_old.' ~ key.alias ~ ')'}) -%}
{%- endfor -%}
{%- for column in history.columns -%}
    {#- A tombstone keeps the last values. For a dropped column, the stored value also lends its type. -#}
    {%- do outputs.update({column.alias: 'scd_new.' ~ column.alias if mode != 'new_record' and column.source
        else 'case when ' ~ gone ~ ' then scd_old.' ~ column.alias ~ ' else scd_new.' ~ column.alias ~ ' end'}) -%}
{%- endfor -%}
{%- do outputs.update({'scd_time': 'scd_new.scd_time', 'scd_since': 'scd_old.scd_from'} if run.updated_at else {}) -%}
{%- for column in run.type_1 -%}
    {%- do outputs.update({'scd_blanks_' ~ loop.index:
        'case when not ' ~ gone ~ ' and scd_new.' ~ column.alias ~ ' is null and scd_old.' ~ column.alias ~ ' is not null then 1 end'}) -%}
{%- endfor -%}
{%- set padding = 'null, ' * outputs | length -%}
{%- set plan = dialect.plan_join(before, run.clock.open_rows) if dialect.plan_join else {'hint': '', 'source': '<value>'} -%}
{%- set joins_fully = mode != 'ignore' and dialect.has_full_join -%}

with scd_source as {{ dialect.inline_cte }}(
    {{ source_sql }}
),

scd_new as {{ dialect.inline_cte }}(
    select scd_source.*, true as scd_present from scd_source
),

scd_old as {{ dialect.inline_cte }}(
    {{ scd._open_rows_sql(run, plan.hint) }}
)

select
    case
        when scd_new.scd_present is null then 'absent'
        when scd_new.scd_deleted then 'deleted'
        when scd_old.scd_present is null then 'new'
        {%- if run.adopted %}
        when {{ alike | join(' and ') }} and not ({{ overwrites | join(' or ') or 'false' }}) then 'refined'
        {%- endif %}
        {%- if overwrites %}
        when {{ alike | join(' and ') }} then 'overwritten'
        {%- endif %}
        else 'changed'
    end as scd_action,
    {%- for alias, value in outputs.items() %}
    {{ value }} as {{ alias }},
    {%- endfor %}
    null as scd_count
from scd_new
{{ 'full' if joins_fully else 'left' }} join scd_old on {{ scd._same_key(history.key, 'scd_new', 'scd_old') }}
where
    case
        when scd_new.scd_present is null then {{ 'scd_old.scd_in_scope' if run.scope else 'true' }}
        when scd_old.scd_present is null then not scd_new.scd_deleted
        else scd_new.scd_deleted or not {{ same }} {%- for test in overwrites %} or {{ test }} {%- endfor %}
    end
{%- if mode != 'ignore' and not joins_fully %}

union all

{{ scd._absent_sql(run, outputs, plan) }}
{%- endif %}

union all

select 'source_rows', {{ padding }}count(*) from scd_source where not scd_deleted

union all

select 'bad_key', {{ padding }}1 from (
    {{ scd._bad_keys_sql(history.key, 'scd_source') }}
    limit 1
) as scd_bad_keys
{%- if run.scope %}

union all

select 'in_scope', {{ padding }}count(*) from scd_old where scd_in_scope
{%- endif %}
{%- endmacro %}


{% macro _open_rows_sql(run, hint, columns=none) -%}
{%- set history, before = run.history, run.before -%}
select scd_open.*, true as scd_present {{- ', scd_scopes.scd_present is not null as scd_in_scope' if run.scope }}
    from (
        {{ scd._history_rows(
            history, run.expressions if columns is none else [], scd._is_open(before) ~ ' and ' ~ scd._is_version(before), before, hint, columns
        ) }}
    ) as scd_open
    {%- if run.scope %}
    left join (
        select {{ run.scope | map(attribute='alias') | join(', ') }}, true as scd_present
        from scd_source
        group by {{ scd._key_group(run.scope) }}
    ) as scd_scopes
        on {{ scd._same_fields(run.scope, 'scd_open', 'scd_scopes') }}
    {%- endif %}
{%- endmacro %}


{# The other half of a full join. It names no more columns than it must, so that an index can answer it. #}
{% macro _absent_sql(run, outputs, plan) -%}
{%- set history = run.history -%}
{%- set tombstones = run.settings.layout.hard_deletes == 'new_record' -%}
{%- set kept = (history.key + (history.columns if tombstones else [])) | map(attribute='alias') | list -%}
{%- set on_key = scd._same_key(history.key, 'scd_new', 'scd_old') -%}
select
    'absent',
    {%- for alias in outputs %}
    {{ 'scd_old.' ~ alias if alias in kept else 'scd_old.scd_from' if alias == 'scd_since' else 'null' }},
    {%- endfor %}
    null
from (
    {{ scd._open_rows_sql(run, plan.hint if run.before.is_deleted or run.scope else '', none if tombstones else run.scope) }}
) as scd_old
left join (select {{ history.key | map(attribute='alias') | join(', ') }}, true as scd_present from scd_source) as scd_new
    on {{ modules.re.sub('(scd_new\\.\\w+)', plan.source.replace('<value>', '\\1'), on_key) }}
where scd_new.scd_present is null {{- ' and scd_old.scd_in_scope' if run.scope }}
{%- endmacro %}
