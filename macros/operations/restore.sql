{% macro restore(snapshot=none, backup=none, force=false, apply=false) %}
    {% set operation = scd._operation('restore', snapshot, apply) %}
    {% set force = scd._switch('force', force, operation.problems) %}
    {% set history = scd._start(operation, locks=operation.apply) %}
    {% set session, names = operation.session, scd._backup_names(operation) %}
    {% if backup not in names %}
        {% do operation.problems.append(
            '`backup` is ' ~ ('missing' if backup is none else "'" ~ backup ~ "'") ~ '. '
            ~ ('Name one of these, in quotes: ' ~ names | join(', ') ~ '.' if names else 'This history has no backup.')
        ) %}
        {% do scd._halt(operation) %}
    {% endif %}

    {% set tables = {} %}
    {% for suffix in ['', 'o', 's'] if 'backup_' ~ backup ~ suffix in operation.purposes %}
        {% do tables.update({suffix: scd._companion(operation.relation, 'backup_' ~ backup ~ suffix)}) %}
    {% endfor %}
    {% set saved = scd._saved_rows(operation, history, tables['']) %}
    {% set summary = scd._query('select count(*) as scd_rows, max(scd_operation) as scd_operation from ' ~ tables[''])[0] %}
    {% set by_start = summary[1] in ['rollback', 'prune'] %}
    {% set changed = '' if force else scd._some_keys(history.key, '(' ~ scd._changed_since_sql(history, saved.rows, by_start) ~ ') as scd_changed') %}
    {% if changed %}
        {% do operation.problems.append(
            'These keys have changed since the backup, or overlap it: ' ~ changed ~ '. Undo the later operations with scd.restore,'
            ~ ' and later runs with scd.rollback. Or add force: true, which may lose their changes, and run scd.repair afterwards.'
        ) %}
        {% do scd._halt(operation) %}
    {% endif %}

    {% set lines = [('Restored ' if operation.apply else 'Would restore ') ~ scd._counted(summary[0] | int, 'row') ~ ' from ' ~ tables[''] ~ '.'] %}
    {% if not operation.apply %}
        {% do scd._finish(operation, lines, changes=true) %}
        {{ return('') }}
    {% endif %}

    {% set observed = scd._saved_rows(operation, operation.observations, tables['o']) if 'o' in tables and operation.observations else none %}
    {% do scd._ensure_indexes(operation, history) %}
    {% do scd._prepare_to_retire(operation) %}
    {% do scd._retire_numbers(session, history) %}
    {% do scd._unsettle(session, ['type_1']) %}
    {# The history goes first: what is remembered must be in it. #}
    {% do scd._replace_rows(session, history, saved.rows, saved['values'], by_start=by_start) %}
    {% if observed %}
        {% do scd._replace_rows(session, operation.observations, observed.rows, observed['values'], by_start=true) %}
    {% endif %}
    {% if 's' in tables and operation.state %}
        {% set facts -%}
            insert into {{ operation.state }}
            select scd_saved.scd_fact, scd_saved.scd_value, scd_saved.scd_time
            from {{ tables['s'] }} as scd_saved
            left join {{ operation.state }} as scd_known on scd_known.scd_time = scd_saved.scd_time
            where scd_known.scd_time is null
        {%- endset %}
        {% do scd._execute(session, facts) %}
    {% endif %}
    {# Dropped with the work tables, after the commit. #}
    {% for table in tables.values() | list | reverse %}
        {% do session.scratch.append({'drop': 'drop table if exists ' ~ table}) %}
    {% endfor %}
    {% do scd._finish(operation, lines + ['The backup is dropped.'], changes=true) %}
{% endmacro %}


{# The rows of a backup in the types that `history` has now, as a FROM item, and the values that put one back. #}
{% macro _saved_rows(operation, history, table) %}
    {% set backup = scd._stored_history(operation, table) %}
    {% do scd._halt(operation) %}
    {% set columns, values = [], {} %}
    {% for column in history.stored %}
        {% set saved = backup.valid_to if column.name == history.valid_to.name else scd._find_column(backup.stored, column.name) %}
        {% do columns.append(dict(column, stored=saved)) %}
        {% do values.update({column.sql: 'scd_incoming.' ~ column.alias}) %}
    {% endfor %}
    {% set rows -%}
        (
            select
                {{ scd._aliased(history.key + history.stored) | join(', ') }},
                {{ scd._start_time(history) }} as scd_from,
                {{ scd._end_time(history) }} as scd_to,
                scd_reached
            from {{ scd._widened(columns, 'stored', table, ['scd_reached']) }} as scd_backup
        )
    {%- endset %}
    {{ return({'rows': rows, 'values': values}) }}
{% endmacro %}


{# The keys in which a restore would replace something newer than the backup, or overlap a row that stays. #}
{% macro _changed_since_sql(history, saved, by_start) -%}
{%- set far = scd._end_of_time() -%}
select scd_now.{{ history.key | map(attribute='alias') | join(', scd_now.') }}
from ({{ scd._history_rows(history) }}) as scd_now
inner join {{ saved }} as scd_saved on {{ scd._same_key(history.key, 'scd_now', 'scd_saved') }}
group by {{ scd._key_group(history.key, 'scd_now.') }}, scd_now.scd_from
having
    count(case when coalesce(scd_now.scd_to, scd_now.scd_from) > scd_saved.scd_reached then 1 end) > 0
    {%- if by_start %}
    or (
        count(case when scd_now.scd_from = scd_saved.scd_from then 1 end) = 0
        and count(case
            when scd_now.scd_from < coalesce(scd_saved.scd_to, {{ far }}) and scd_saved.scd_from < coalesce(scd_now.scd_to, {{ far }}) then 1
        end) > 0
    )
    {%- else %}
    or count(scd_saved.scd_reached) = 0
    {%- endif %}
{%- endmacro %}
