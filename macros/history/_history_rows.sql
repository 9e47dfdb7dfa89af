{#
    A select of a history's rows under our names: the aliases of its key, its columns and `expressions`, then
    scd_from, scd_to (null while open), scd_is_version and scd_number. Pass the table as it is stored as `before`
    while `history` describes columns that it has yet to get. `columns` narrows the select to some of them.
#}
{% macro _history_rows(history, expressions=[], where='true', before=none, hint='', columns=none) -%}
{%- set stored = before or history -%}
{%- set meta = [stored.valid_from, stored.valid_to, stored.is_deleted, stored.surrogate_key] | select | map(attribute='sql') | list -%}
select {{- hint }}
    {{ scd._aliased(history.key + (history.columns if columns is none else columns) + expressions) | join(',\n    ') }},
    {{ scd._start_time(stored) }} as scd_from,
    {{ scd._end_time(stored) }} as scd_to,
    {{ scd._is_version(stored) }} as scd_is_version,
    {{ stored.surrogate_key.sql if stored.surrogate_key else 'cast(null as decimal)' }} as scd_number
from {{ scd._widened(history.columns, 'stored', stored.relation, meta) if before else stored.relation }} as scd_stored
where {{ where }}
{%- endmacro %}


{# The FROM item `rows`, which has each column as its `side` (stored or source) describes it, with the columns' own types. #}
{% macro _widened(columns, side, rows, extras=[]) %}
    {% set items, changed = [], [] %}
    {% for column in columns %}
        {% set old = column[side].type if column[side] else none %}
        {% if old and old.sql == column.type.sql %}
            {% do items.append(column.sql) %}
        {% else %}
            {% do changed.append(column) %}
            {% do items.append(scd._convert(column.sql, old, column.type) ~ ' as ' ~ column.sql) %}
        {% endif %}
    {% endfor %}
    {% if not changed and side == 'stored' %}
        {{ return(rows) }}
    {% endif %}
    {{ return('(\n    select ' ~ (items + extras) | join(', ') ~ '\n    from ' ~ rows ~ ' as scd_raw\n)') }}
{% endmacro %}


{# The values of a new row, by quoted column, from the aliases of a row read as `prefix`. Times are UTC. #}
{% macro _new_row(history, start, end=none, is_tombstone='false', number='null', prefix='scd_incoming.') %}
    {% set dialect = scd._dialect() %}
    {% set values = {} %}
    {% for column in history.columns %}
        {% do values.update({column.sql: prefix ~ column.alias}) %}
    {% endfor %}
    {% do values.update({
        history.scd_id.sql: scd._version_id(history.key, start, prefix),
        history.updated_at.sql: dialect.from_time(start, history.updated_at.type),
        history.valid_from.sql: dialect.from_time(start, history.valid_from.type),
        history.valid_to.sql: scd._stored_end(history, end) if end
            else scd._open_end(history) if history.sentinel else dialect.null(history.valid_to.type)
    }) %}
    {% if history.is_deleted %}
        {% set live = scd._deleted_flag(history, false) %}
        {% do values.update({history.is_deleted.sql: live if is_tombstone == 'false'
            else 'case when ' ~ is_tombstone ~ ' then ' ~ scd._deleted_flag(history, true) ~ ' else ' ~ live ~ ' end'}) %}
    {% endif %}
    {% if history.surrogate_key %}
        {% do values.update({history.surrogate_key.sql: number}) %}
    {% endif %}
    {{ return(values) }}
{% endmacro %}


{# For a _write: the stored row with the incoming row's key, and with its start if `start` names one. #}
{% macro _meets(history, start=none) %}
    {% set same_key = scd._same_key(history.key, 'scd_history', 'scd_incoming', left_attribute='sql') %}
    {{ return(same_key ~ (' and ' ~ scd._start_time(history, 'scd_history.') ~ ' = ' ~ start if start else '')) }}
{% endmacro %}
