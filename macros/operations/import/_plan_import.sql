{#
    All that an import knows before it reads a row:
    fields    the old table's valid_from, valid_to, is_current and surrogate_key, each a field or none
    mapped    its other fields, under their names in the history
    history   as it will be
#}
{% macro _plan_import(operation, before, table, given) %}
    {% set dialect, problems, layout = scd._dialect(), operation.problems, operation.layout %}
    {% set old = scd._table_columns(table) %}
    {% set excluded = scd._named_columns('`exclude`', given.exclude, old, problems) %}
    {% set namesake = scd._find_column(old, layout.names.surrogate_key) if layout.names.surrogate_key else none %}
    {% do given.update({'surrogate_key': namesake.name} if namesake and namesake not in excluded and not given.surrogate_key else {}) %}
    {% if given.columns is not none and given.columns is not mapping %}
        {% do problems.append("`columns` must map the snapshot's names to the old table's, as in {name: CustomerName}.") %}
    {% endif %}

    {% set fields, mapped = {}, [] %}
    {% for role in ['valid_from', 'valid_to', 'is_current', 'surrogate_key'] %}
        {% do fields.update({role: scd._old_field(role, given[role], table, old, problems) if given[role] is not none else none}) %}
    {% endfor %}
    {% set renamed = {} %}
    {% for name, entry in (given.columns if given.columns is mapping else {}).items() %}
        {% do renamed.update({scd._unquote(name): scd._old_field('columns', entry, table, old, problems)}) %}
    {% endfor %}
    {% do scd._check_import_arguments(operation, fields, given) %}
    {% set zone = scd._zone_argument('time_zone', given.time_zone, problems) if given.time_zone is not none else none %}
    {% do scd._halt(operation) %}

    {% set used = (fields.values() | select | list + renamed.values() | list + excluded) | selectattr('name') | map(attribute='name') | list %}
    {% set taken = renamed.keys() | map('lower') | list %}
    {% for column in old if column.name not in used and column.name | lower not in taken %}
        {% do mapped.append(dict(column, value=column.sql)) %}
    {% endfor %}
    {% for name, field in renamed.items() %}
        {% do mapped.append({'name': name, 'sql': dialect.quote(name), 'type': field.type, 'value': field.sql}) %}
    {% endfor %}
    {% set plan = {'table': table, 'given': given, 'fields': fields, 'mapped': mapped, 'zone': zone} %}
    {% do plan.update({'history': scd._imported_history(operation, before, plan)}) %}
    {% do scd._halt(operation) %}
    {{ return(plan) }}
{% endmacro %}


{# The one column or expression that an argument names, with its type. #}
{% macro _old_field(argument, entry, table, old, problems) %}
    {% set fields = scd._fields('`' ~ argument ~ '`', entry, old, problems) %}
    {% if fields | length > 1 or entry is not string %}
        {% do problems.append('`' ~ argument ~ "` has '" ~ entry ~ "'. Give one column or SQL expression.") %}
    {% endif %}
    {{ return(scd._name_fields(argument, fields, table)[0] if fields else none) }}
{% endmacro %}


{% macro _check_import_arguments(operation, fields, given) %}
    {% set problems, number = operation.problems, fields.surrogate_key %}
    {% if given.valid_to is not none %}
        {% do scd._choice_argument('ends', given.ends, ['exclusive', 'inclusive'], problems) %}
    {% endif %}
    {% if given.ends == 'inclusive' and fields.valid_to and (given.unit or fields.valid_to.type.kind not in ['date', 'integer', 'decimal']) %}
        {% do scd._choice_argument('unit', given.unit, ['day', 'second', 'millisecond', 'microsecond'], problems) %}
    {% endif %}
    {% for role in ['valid_from', 'valid_to'] if fields[role] and not (
        fields[role].type.kind in ['date', 'timestamp', 'instant', 'text', 'null'] or fields[role].type.scale == 0
    ) %}
        {% do problems.append('`' ~ role ~ '` is of type ' ~ fields[role].type.sql ~ '. Cast it to a date, a timestamp or a yyyymmdd integer.') %}
    {% endfor %}
    {% for value in scd._as_list(given.open_end) if not modules.re.findall('^\\d{4}-?\\d\\d-?\\d\\d', value | string) %}
        {% do problems.append("`open_end` is '" ~ value ~ "'. Give a date, such as 2999-12-31 or 29991231.") %}
    {% endfor %}
    {% for is_wrong, problem in [
        (given.valid_from is none,
            "`valid_from` is missing. Name the column that holds each version's start."),
        (given.valid_to is none and (given.ends or given.open_end),
            '`ends` and `open_end` describe `valid_to`, which is missing. Name that column, or leave them out.'),
        (given.unit and given.ends != 'inclusive',
            '`unit` is the step from an inclusive end to the next start. Give ends: inclusive, or leave it out.'),
        (number and not operation.layout.names.surrogate_key,
            'The snapshot has no column for surrogate keys. Set meta: {scd_surrogate_key: NAME} in its config.'),
        (number and number.type.scale != 0,
            '`surrogate_key` does not hold whole numbers. Cast it with an expression, or keep it as an ordinary column.')
    ] if is_wrong %}
        {% do problems.append(problem) %}
    {% endfor %}
{% endmacro %}


{% macro _imported_history(operation, before, plan) %}
    {% set problems, layout, mapped = operation.problems, operation.layout, plan.mapped %}
    {% set columns = scd._plan_columns(before, mapped, []) %}
    {% for column in columns %}
        {% if column.conflicts %}
            {% do problems.append(
                'Column ' ~ column.name ~ ' is stored as ' ~ column.type.sql ~ ' and comes as ' ~ scd._find_column(mapped, column.name).type.sql
                ~ ', and no type holds both exactly. Cast it with an expression in `columns`.'
            ) %}
        {% elif column.name | lower in layout.names.values() | select | map('lower') | list %}
            {% do problems.append('The history needs the name ' ~ column.name ~ '. Rename that column with `columns`, or put it in `exclude`.') %}
        {% elif before and not column.stored %}
            {% do problems.append('The history has no column ' ~ column.name ~ '. Map it to one with `columns`, or put it in `exclude`.') %}
        {% endif %}
    {% endfor %}

    {% set missing = [] %}
    {% set key = scd._fields('unique_key', layout.unique_key, columns | selectattr('source') | list, missing) %}
    {% do problems.extend([missing[0] ~ ' Map the key with `columns`.'] if missing and not problems else []) %}
    {% do scd._halt(operation) %}

    {% set history = {'relation': operation.relation, 'sentinel': layout.sentinel, 'columns': columns} %}
    {% do history.update({'key': scd._name_fields('key', key, scd._mapped_rows(plan, columns) ~ ' as scd_old')}) %}
    {# A migration goes by the type that valid_to is declared with, not by how _stored_history reads it. #}
    {% set declared = dict(before, valid_to=scd._find_column(before.stored, before.valid_to.name)) if before else none %}
    {% do history.update(scd._plan_meta_columns({'settings': {'layout': layout}, 'before': declared, 'source': [], 'problems': problems})) %}
    {{ return(history) }}
{% endmacro %}
