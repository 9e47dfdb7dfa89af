{# The old table as a FROM item with the history's `columns`, and its other fields under their aliases. #}
{% macro _mapped_rows(plan, columns) -%}
{%- set items = scd._aliased(plan.fields.values() | select | list) -%}
{%- for column in columns -%}
    {%- set source = column.source -%}
    {%- do items.append(scd._convert(source.value if source else none, source.type if source else none, column.type) ~ ' as ' ~ column.sql) -%}
{%- endfor -%}
(
        select {{ items | join(', ') }}
        from {{ plan.table }}
        where {{ plan.given.where if plan.given.where is not none else 'true' }}
    )
{%- endmacro %}


{#
    The old rows under our names, with scd_from, scd_to (exclusive, null while open), scd_number, the key's next start
    scd_next, the start of its stored history scd_stored_from, and the flags scd_unreadable and scd_misflagged.
#}
{% macro _imported_sql(plan, before) -%}
{%- set dialect, history, fields = scd._dialect(), plan.history, plan.fields -%}
{%- set aliases = (history.key + history.columns) | map(attribute='alias') | list -%}
{%- set start = scd._old_time(plan, fields.valid_from) -%}
{%- set end = scd._old_time(plan, fields.valid_to, is_end=true) if fields.valid_to else none -%}
{%- set number = fields.surrogate_key -%}
with scd_old as (
    select
        {{ scd._aliased(history.key + history.columns) | join(', ') }},
        {{ start.time }} as scd_from,
        {%- if end %}
        case when not {{ end.is_open }} then {{ end.time }} end as scd_to,
        {%- endif %}
        {{ start.is_bad }} {{- ' or case when ' ~ end.is_open ~ ' then false else ' ~ end.is_bad ~ ' end' if end }} as scd_unreadable,
        {%- if fields.is_current %}
        lower(trim({{ dialect.text(fields.is_current.alias, fields.is_current.type) }})) in ('1', 'true', 't', 'y', 'yes', 'current') as scd_flag,
        {%- endif %}
        cast({{ number.alias if number else 'null' }} as {{ dialect.number_cast }}) as scd_number
    from {{ scd._mapped_rows(plan, history.columns) }} as scd_mapped
),

scd_chained as (
    select scd_old.*, lead(scd_from) over (partition by {{ scd._key_group(history.key) }} order by scd_from) as scd_next from scd_old
)

{%- set to = 'scd_to' if end else 'scd_next' %}

select
    scd_chained.{{ aliases | join(', scd_chained.') }},
    scd_from, {{ to }} as scd_to, scd_next, scd_number, scd_unreadable,
    {{ 'coalesce(scd_flag, false) <> (' ~ to ~ ' is null)' if fields.is_current else 'false' }} as scd_misflagged,
    {{ 'scd_first.scd_stored_from' if before else dialect.null(dialect.time_type) }} as scd_stored_from
from scd_chained
{%- if before %}
left join (
    select {{ history.key | map(attribute='alias') | join(', ') }}, min(scd_from) as scd_stored_from
    from ({{ scd._history_rows(history, before=before) }}) as scd_rows
    group by {{ scd._key_group(history.key) }}
) as scd_first
    on {{ scd._same_key(history.key, 'scd_chained', 'scd_first') }}
{%- endif %}
{%- endmacro %}


{# SQL for a start or end of the old table: its UTC `time`, whether it `is_open`, and whether it `is_bad`, as 20240231 is. #}
{% macro _old_time(plan, field, is_end=false) %}
    {% set dialect, given, type = scd._dialect(), plan.given, field.type %}
    {% set text = 'trim(' ~ dialect.text(field.alias, type) ~ ')' %}
    {% set day = 'left(replace(' ~ text ~ ", '-', ''), 8)" %}
    {% if type.kind in ['date', 'timestamp', 'instant'] %}
        {% set time = dialect.as_time(field.alias, type) %}
    {% else %}
        {% set iso = 'concat(substr(' ~ text ~ ", 1, 4), '-', substr(" ~ text ~ ", 5, 2), '-', substr(" ~ text ~ ', 7, 2))' %}
        {% set time = dialect.as_time(
            '(case when length(' ~ text ~ ') = 8 and ' ~ text ~ ' = ' ~ day ~ ' then ' ~ iso
            ~ ' when substr(' ~ text ~ ", 5, 1) = '-' then " ~ text ~ ' end)', dialect.text_type
        ) %}
    {% endif %}
    {# An engine may keep 31 February as it is, but not through arithmetic. #}
    {% set is_bad = 'coalesce(' ~ dialect.add_time(time, 0, 'day') ~ ' <> ' ~ time ~ ', true)' %}

    {% if is_end and given.ends == 'inclusive' %}
        {% set step = {'second': 1000000, 'millisecond': 1000, 'microsecond': 1}.get(given.unit) %}
        {% set time = dialect.add_time(time, step, 'microsecond') if step else dialect.add_time(time, 1, 'day') %}
    {% endif %}
    {% if plan.zone and type.kind != 'instant' %}
        {# A start that only means "always" is in no zone. #}
        {% set time = 'case when ' ~ time ~ ' <= ' ~ dialect.time_literal('1900-01-01 00:00:00') ~ ' then ' ~ time
            ~ ' else ' ~ plan.zone.replace('<scd_time>', time) ~ ' end' %}
    {% endif %}

    {% set days = ["''", "'infinity'"] %}
    {% for value in scd._as_list(given.open_end) %}
        {% do days.append(dialect.literal((value | string).replace('-', '')[:8])) %}
    {% endfor %}
    {% set is_open = 'coalesce(left(' ~ text ~ ", 4) = '9999' or " ~ day ~ ' in (' ~ days | join(', ') ~ '), true)' %}
    {{ return({'time': time, 'is_bad': is_bad, 'is_open': is_open}) }}
{% endmacro %}
