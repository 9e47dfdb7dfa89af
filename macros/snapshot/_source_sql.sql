{#
    CTEs that end in scd_source: the rows of `query` in the history's types, under the aliases of the key, the columns
    and the expressions, with scd_deleted, and scd_time where the source has one. Rows that scd_dedupe_by ranks lower
    are gone. Different rows that tie are all left, for the key check to find.
#}
{% macro _source_ctes(run, query) -%}
{%- set dialect, history = scd._dialect(), run.history -%}
{%- set time = run.observed_at or run.updated_at -%}
{%- set signals = {'scd_deleted': 'coalesce((' ~ run.settings.deleted_when ~ '\n), false)' if run.settings.deleted_when else 'false'} -%}
{%- do signals.update({'scd_time': dialect.as_time(time.sql, time.type)} if time else {}) -%}
{%- for field in run.ranking -%}
    {%- do signals.update({field.alias: field.sql}) -%}
{%- endfor -%}

{#- Signals read the source's own types. They then sit beside its columns, so need names that none of those has. -#}
{%- set clashes = history.columns | map(attribute='name') | map('lower') | select('in', signals) | list -%}
{%- set suffix = '_' ~ local_md5(history.columns | map(attribute='name') | join)[:8] if clashes else '' -%}
{%- set inner, outer = [], scd._aliased(history.key + history.columns + run.expressions) -%}
{%- for alias, value in signals.items() -%}
    {%- do inner.append(value ~ ' as ' ~ alias ~ suffix) -%}
    {%- do outer.append(alias ~ suffix ~ ' as ' ~ alias if suffix else alias) -%}
{%- endfor -%}
{%- set dedupes = run.ranking or run.settings.event_time -%}
{{ 'scd_given as ' if dedupes else 'scd_source as ' ~ dialect.inline_cte }}(
    select
        {{ outer | join(',\n        ') }}
    from {{ scd._widened(history.columns, 'source', '(\n' ~ query ~ '\n)', inner) }} as scd_widened
)
{%- if dedupes %},

{{ scd._dedupe_ctes(run, signals.keys() | reject('in', run.ranking | map(attribute='alias') | list) | list) }}
{%- endif %}
{%- endmacro %}


{% macro _dedupe_ctes(run, signals) -%}
{%- set history = run.history -%}
{%- set within = history.key + ([scd._time_part()] if run.observed_at else []) -%}
{%- set order = [] -%}
{%- for form in scd._comparables(run.ranking) -%}
    {%- do order.extend(['(' ~ form ~ ') is null', form ~ ' ' ~ run.ranking[loop.index0].direction]) -%}
{%- endfor -%}
{%- set aliases = (history.key + history.columns + run.expressions) | map(attribute='alias') | list + signals -%}
scd_ranked as (
    select
        scd_given.*,
        rank() over scd_rivals as scd_rank,
        row_number() over scd_rivals as scd_place
    from scd_given
    window scd_rivals as (partition by {{ scd._key_group(within) }} order by {{ order | join(', ') or 'scd_time' }})
),

scd_source as (
    select {{ aliases | join(', ') }}
    from scd_ranked
    where scd_place = 1
    union all
    select scd_rival.{{ aliases | join(', scd_rival.') }}
    from scd_ranked as scd_rival
    inner join scd_ranked as scd_winner
        on {{ scd._same_key(within, 'scd_rival', 'scd_winner') }} and scd_winner.scd_place = 1
    where
        scd_rival.scd_rank = 1
        and not {{ scd._same_fields(history.columns | selectattr('source') | list, 'scd_rival', 'scd_winner') }}
)
{%- endmacro %}


{# An observation's time, as one more part of its key. #}
{% macro _time_part(alias='scd_time') %}
    {{ return({'name': 'time', 'alias': alias, 'type': scd._dialect().time_type}) }}
{% endmacro %}
