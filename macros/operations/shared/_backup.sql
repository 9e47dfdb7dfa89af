{#
    A backup is <snapshot>__scd_backup_<name>: rows as they were, with scd_operation and scd_reached, the newest time
    that the operation left in their key. Rows of the observations go in ..._<name>o, and rows of the state in ..._<name>s.
#}
{% macro _backup_names(operation) %}
    {% set names = [] %}
    {% for purpose in operation.purposes if modules.re.findall('^backup_\\d+_\\d+$', purpose) %}
        {% do names.append(purpose[7:]) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{#
    Saves rows, retires the surrogate keys, and returns the lines that say how to restore. Call before any write.
    `rows` holds for each of history, observations and state a FROM item that names the table scd_history, or none.
#}
{% macro _save(operation, rows, reached=none, label=none) %}
    {% set dialect, session = scd._dialect(), operation.session %}
    {% set day = modules.datetime.datetime.now(modules.pytz.utc).strftime('%y%m%d') %}
    {% set taken = modules.re.findall('backup_' ~ day ~ '_(\\d+)', operation.purposes | join(' ')) | map('int') | list %}
    {% set name = day ~ '_' ~ ((taken + [0]) | max + 1) %}
    {% set notes = [
        {'sql': 'scd_operation', 'type': dialect.id_type, 'value': dialect.literal(label or operation.name)},
        {'sql': 'scd_reached', 'type': dialect.time_type, 'value': reached or dialect.null(dialect.time_type)}
    ] %}

    {% set inserts = [] %}
    {% for part, suffix in {'history': '', 'observations': 'o', 'state': 's'}.items() if rows.get(part) %}
        {% set table = scd._companion(operation.relation, 'backup_' ~ name ~ suffix) %}
        {% set columns = scd._table_columns(operation.state) if part == 'state' else operation[part].stored %}
        {% do dialect.create(session, table, columns + notes) %}
        {% do inserts.append(
            'insert into ' ~ table ~ '\nselect scd_history.' ~ columns | map(attribute='sql') | join(', scd_history.')
            ~ ', ' ~ notes | map(attribute='value') | join(', ') ~ '\nfrom ' ~ rows[part]
        ) %}
    {% endfor %}
    {% do scd._prepare_to_retire(operation) %}
    {% do scd._execute(session, inserts) %}
    {% do scd._retire_numbers(session, operation.history) %}
    {{ return([
        'The rows as they were are saved in ' ~ scd._companion(operation.relation, 'backup_' ~ name) ~ '. To restore them:',
        "  dbt run-operation scd.restore --args '{snapshot: " ~ operation.snapshot ~ ', backup: "' ~ name ~ '"' ~ ", apply: true}'"
    ]) }}
{% endmacro %}
