{#
    Changes the rows of a history in one atomic step.
    rows     a FROM item, read as scd_incoming. It must not read the history, unless through a work table.
    match    when an incoming row means a stored one, read as scd_history; no stored row may match two
    delete   when a matched row is deleted
    update   when a matched row gets `assign`, a dict from quoted column to value
    insert   when an incoming row adds `values`, a dict of the same kind
    A clause that is none does not apply. `insert` may only read scd_incoming.
#}
{% macro _write(session, history, rows, match='false', delete=none, update=none, assign={}, insert=none, values={}) %}
    {% set assignments = [] %}
    {% for column, value in assign.items() %}
        {% do assignments.append(column ~ ' = ' ~ value) %}
    {% endfor %}
    {% do scd._execute(session, scd._dialect().write(session, history, {
        'rows': rows, 'match': match, 'when_delete': delete, 'when_update': update, 'assignments': assignments,
        'when_insert': insert, 'insert_columns': values.keys() | list, 'insert_values': values.values() | list
    })) %}
{% endmacro %}


{# The insert of a _write, for engines that run its clauses one after another. #}
{% macro _insert_sql(relation, change) -%}
insert into {{ relation }} ({{ change.insert_columns | join(', ') }})
select
    {{ change.insert_values | join(',\n    ') }}
from {{ change.rows }} as scd_incoming
where {{ change.when_insert }}
{%- endmacro %}
