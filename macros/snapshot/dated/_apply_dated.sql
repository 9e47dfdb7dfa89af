{# The side tables come first: without a history they count for nothing. #}
{% macro _create_dated(run, work) %}
    {% set dialect, session, history = scd._dialect(), run.session, run.history %}
    {% do scd._start_side_tables(run) %}
    {% do scd._prepare_memory(run, work) %}
    {% set number = 'case when scd_is_version then cast(' ~ scd._next_numbers(history, 'scd_is_version') ~ ' as ' ~ dialect.number_cast ~ ') end' %}
    {% set draft = scd._draft_history(session, history, none, scd._dated_row(history, number), work.versions ~ ' as scd_incoming') %}
    {% do scd._write_memory(run, work) %}
    {% do dialect.publish(session, history, draft) %}
{% endmacro %}


{# The history comes first: where the two cannot commit together, the same source then completes a killed run. #}
{% macro _apply_dated(run, work, tally) %}
    {% set session, history = run.session, run.history %}
    {% do scd._prepare_memory(run, work) %}
    {% do scd._evolve(run) %}
    {% if tally.writes %}
        {% set rows = work.writes %}
        {% if history.surrogate_key %}
            {% set rows = scd._scratch(session, 'numbered', scd._numbered_sql(run, work)) %}
            {% do scd._retire_numbers(session, history) %}
        {% endif %}
        {% do scd._write_actions(session, history, rows, history.columns) %}
    {% endif %}
    {% do scd._write_memory(run, work) %}
    {% do scd._settle(run) %}
{% endmacro %}


{# Applies rows whose scd_action is insert, update or delete, by key and start. An update sets `columns` and the end. #}
{% macro _write_actions(session, history, rows, columns) %}
    {% set values = scd._dated_row(history, 'scd_incoming.scd_number') %}
    {% set key = history.key | map(attribute='name') | list %}
    {% set assign = {} %}
    {% for column in columns + [history.valid_to, history.is_deleted, history.surrogate_key] if column and column.name not in key %}
        {% do assign.update({column.sql: values[column.sql]}) %}
    {% endfor %}
    {% do scd._write(
        session, history, rows, match=scd._meets(history, 'scd_incoming.scd_from'),
        delete="scd_incoming.scd_action = 'delete'",
        update="scd_incoming.scd_action = 'update'", assign=assign,
        insert="scd_incoming.scd_action = 'insert'", values=values
    ) %}
{% endmacro %}


{% macro _dated_row(history, number) %}
    {{ return(scd._new_row(history, 'scd_incoming.scd_from', 'scd_incoming.scd_to', 'not scd_incoming.scd_is_version', number)) }}
{% endmacro %}


{# 1, 2, ... over the rows that pass `test`, in the order in which one run for each time would have numbered them. #}
{% macro _next_numbers(history, test) %}
    {{ return('row_number() over (partition by ' ~ test ~ ' order by scd_incoming.scd_from, ' ~ scd._key_order(history.key, 'scd_incoming.') ~ ')') }}
{% endmacro %}


{% macro _numbered_sql(run, work) -%}
{%- set history = run.history -%}
{%- set is_fresh = 'scd_incoming.scd_is_version and scd_incoming.scd_heir_of is null' -%}
select
    scd_incoming.*,
    case
        when {{ is_fresh }} then {{ scd._highest_number(run.session, history) }} + {{ scd._next_numbers(history, is_fresh) }}
        else scd_origin.scd_number
    end as scd_number
from {{ work.writes }} as scd_incoming
left join ({{ scd._history_rows(history) }}) as scd_origin
    on {{ scd._same_key(history.key, 'scd_incoming', 'scd_origin') }} and scd_incoming.scd_heir_of = scd_origin.scd_from
{%- endmacro %}
