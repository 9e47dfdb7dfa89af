{# Closes, overwrites and opens versions for the rows of `changes`, in one write. #}
{% macro _apply_changes(run, changes, tally) %}
    {% set session, history = run.session, run.history %}
    {% set action = 'scd_incoming.scd_action' %}
    {% set versions = "('new', 'changed')" %}
    {% set ends = "('absent', 'deleted')" %}
    {% set needs_past = run.type_0 or (run.updated_at and tally.new) %}

    {% set rows = changes %}
    {% if needs_past or history.surrogate_key %}
        {% set rows = '(' ~ scd._changes_with_past_sql(run, changes, needs_past) ~ ')' %}
    {% endif %}
    {% set since = 'coalesce(scd_incoming.scd_since, scd_incoming.scd_last_boundary)' if needs_past else 'scd_incoming.scd_since' %}
    {% set start = scd._new_start(run, 'scd_incoming.scd_time', since) %}
    {% set tombstones = run.settings.layout.hard_deletes == 'new_record' %}
    {% set values = scd._new_row(
        history, start, is_tombstone=action ~ ' in ' ~ ends if tombstones else 'false', number='scd_incoming.scd_number'
    ) %}
    {% set unsettled = scd._unsettled(run).type_0 or [] %}
    {% for column in run.type_0 %}
        {% set known = 'scd_incoming.scd_first_' ~ loop.index if column in unsettled else 'scd_incoming.scd_last_boundary' %}
        {% do values.update({column.sql:
            'case when ' ~ known ~ ' is null then ' ~ values[column.sql] ~ ' else scd_incoming.scd_first_' ~ loop.index ~ ' end'}) %}
    {% endfor %}

    {# A key that is new may have an open tombstone. #}
    {% set closes = scd._is_open(history, 'scd_history.') ~ ' and ' ~ action
        ~ " in ('changed', 'absent', 'deleted'" ~ (", 'new')" if history.is_deleted else ')') %}
    {% set end = scd._dialect().from_time(start, history.valid_to.type) %}
    {% set match, update, assign = scd._meets(history), [closes], {} %}
    {% if run.type_1 or unsettled %}
        {% set present = action ~ " in ('new', 'changed', 'overwritten')" %}
        {% for column in run.type_1 + unsettled %}
            {% set old, new = 'scd_history.' ~ column.sql, values[column.sql] %}
            {% set differs = present ~ ' and ' ~ (
                old ~ ' is null and ' ~ new ~ ' is not null' if column in unsettled else 'not ' ~ scd._same(old, new, column.type)
            ) %}
            {% do update.append(differs) %}
            {% do assign.update({column.sql: 'case when ' ~ differs ~ ' then ' ~ new ~ ' else ' ~ old ~ ' end'}) %}
        {% endfor %}
    {% else %}
        {% set match = match ~ ' and ' ~ scd._is_open(history, 'scd_history.') %}
    {% endif %}
    {% set refines = scd._is_open(history, 'scd_history.') ~ ' and ' ~ action ~ " in ('refined', 'overwritten')" %}
    {% do update.extend([refines] if run.adopted else []) %}
    {% for column in run.adopted %}
        {% do assign.update({column.sql: 'case when ' ~ refines ~ ' then ' ~ values[column.sql] ~ ' else scd_history.' ~ column.sql ~ ' end'}) %}
    {% endfor %}
    {% do assign.update({history.valid_to.sql: end if update | length == 1
        else 'case when ' ~ closes ~ ' then ' ~ end ~ ' else scd_history.' ~ history.valid_to.sql ~ ' end'}) %}

    {% do scd._write(
        session, history, rows, match=match,
        update='(' ~ update | join(')\n    or (') ~ ')', assign=assign,
        insert=action ~ ' in ' ~ (versions[:-1] ~ ', ' ~ ends[1:] if tombstones else versions), values=values
    ) %}
{% endmacro %}


{# `changes` with the next surrogate keys, and with what closed versions tell: the last boundary and type 0 values. #}
{% macro _changes_with_past_sql(run, changes, needs_past) -%}
{%- set history = run.history -%}
{%- if needs_past -%}
    {%- set past_sql -%}
        select *
        from (
            select
                scd_rows.{{ history.key | map(attribute='alias') | join(', scd_rows.') }},
                {%- for column in run.type_0 %}
                scd_rows.{{ column.alias }} as scd_first_{{ loop.index }},
                {%- endfor %}
                max(coalesce(scd_rows.scd_to, scd_rows.scd_from)) over (partition by {{ scd._key_group(history.key, 'scd_rows.') }}) as scd_last_boundary,
                row_number() over (partition by {{ scd._key_group(history.key, 'scd_rows.') }} order by scd_rows.scd_from) as scd_place
            from {{ changes }} as scd_changes
            inner join ({{ scd._history_rows(history) }}) as scd_rows on {{ scd._same_key(history.key, 'scd_changes', 'scd_rows') }}
            where scd_changes.scd_action in ({{ "'new', 'changed', 'overwritten'" if run.type_0 else "'new'" }})
        ) as scd_ranked
        where scd_place = 1
    {%- endset -%}
    {%- set past = scd._scratch(run.session, 'past', past_sql) -%}
{%- endif -%}
{%- set opens = "scd_changes.scd_action in ('new', 'changed')" -%}
select
    {%- if history.surrogate_key %}
    case when {{ opens }} then {{ scd._highest_number(run.session, history) }} + row_number() over (
        partition by {{ opens }} order by {{ scd._key_order(history.key, 'scd_changes.') }}
    ) end as scd_number,
    {%- endif %}
    {%- if needs_past %}
    scd_past.scd_last_boundary,
    {%- for column in run.type_0 %}
    scd_past.scd_first_{{ loop.index }},
    {%- endfor %}
    {%- endif %}
    scd_changes.*
from {{ changes }} as scd_changes
{%- if needs_past %}
left join {{ past }} as scd_past on {{ scd._same_key(history.key, 'scd_changes', 'scd_past') }}
{%- endif %}
{%- endmacro %}
