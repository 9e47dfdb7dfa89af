{# Adds the key to run.history, and to `run` what each option means in columns. Dropped columns take no part. #}
{% macro _plan_roles(run) %}
    {% set settings, problems, columns = run.settings, run.problems, run.history.columns %}
    {% set rows = scd._widened(columns, 'source', '(\n' ~ run.query ~ '\n)') ~ ' as scd_query' %}

    {% set key = scd._name_fields('key', scd._fields('unique_key', settings.layout.unique_key, columns, problems), rows) %}
    {% for field in key if field.name and not field.source and not field.conflicts %}
        {% do problems.append('The key column ' ~ field.name ~ " is no longer in the source. Select it in the snapshot's query, or change unique_key.") %}
    {% endfor %}
    {% do run.history.update({'key': key}) %}

    {% set change = settings.change %}
    {% set listed = scd._fields(change.setting, change.columns, columns, problems) if change.columns != 'all' else [] %}
    {% set roles = {} %}
    {% for field in listed + key if field.name %}
        {% do roles.update({field.name: 'unique_key' if field in key else change.setting}) %}
    {% endfor %}
    {% for option in ['ignore', 'type_0', 'type_1'] %}
        {% set named = scd._named_columns('scd_' ~ option, settings[option], columns, problems) if settings[option] else [] %}
        {% for column in named %}
            {% if roles.get(column.name, 'scd_' ~ option) != 'scd_' ~ option %}
                {% do problems.append('Column ' ~ column.name ~ ' is in both ' ~ roles[column.name] ~ ' and scd_' ~ option ~ '. Keep it in one.') %}
            {% endif %}
            {% do roles.update({column.name: 'scd_' ~ option}) %}
        {% endfor %}
        {% do run.update({option: named | selectattr('source') | list, 'all_' ~ option: named}) %}
    {% endfor %}

    {% set checked = [] %}
    {% for column in columns if column.source and roles.get(column.name, 'check_cols' if change.columns == 'all' else none) == change.setting %}
        {% do checked.append(column) %}
    {% endfor %}
    {% set expressions = scd._checked_expressions(change.setting, listed, columns, rows, problems) if listed else [] %}

    {% set scope = scd._named_columns('scd_delete_scope', settings.delete_scope, columns, problems) if settings.delete_scope else [] %}
    {% for column in scope if column not in checked and not (column.source and roles.get(column.name) in ['unique_key', 'scd_type_1']) %}
        {% do problems.append(
            'scd_delete_scope names ' ~ column.name ~ ", whose stored value may not be the source's. Use key, checked or type 1 columns."
        ) %}
    {% endfor %}

    {% do run.update({
        'checked': checked + expressions,
        'expressions': expressions,
        'scope': scope,
        'updated_at': scd._time_field(run, 'updated_at', settings.updated_at, run.source) if settings.updated_at else none,
        'ranking': scd._ranking('scd_dedupe_by', settings.dedupe_by, run.source, scd._source_item(run.query), problems)
            if settings.dedupe_by else []
    }) %}
    {% do scd._check_deleted_when(run) if settings.deleted_when %}
{% endmacro %}


{# The expressions among `listed`. One that reads no column, such as 'name' in quotes, would hide every change. #}
{% macro _checked_expressions(setting, listed, columns, rows, problems) %}
    {% set expressions = [] %}
    {% for field in listed if not field.name %}
        {% for column in columns if field not in expressions and scd._mentions(field.sql, column.name) %}
            {% do expressions.append(field) %}
        {% endfor %}
        {% do problems.extend([] if field in expressions else [
            setting ~ ' has ' ~ field.sql[1:-1] ~ ', which reads no column and so cannot show a change. Name columns without single quotes'
            ~ (', or use check_cols: all.' if setting == 'check_cols' else '.')
        ]) %}
    {% endfor %}
    {{ return(scd._name_fields('check', expressions, rows)) }}
{% endmacro %}


{# The engine judges a condition. A bare column must hold truth values, as MySQL would read any text as one. #}
{% macro _check_deleted_when(run) %}
    {% set given = run.settings.deleted_when %}
    {% set is_bare = not modules.re.findall('\\W', given) or scd._find_column(run.source, given) %}
    {% for column in (scd._fields('scd_deleted_when', given, run.source, run.problems) if is_bare else []) %}
        {% do run.problems.extend([] if column.type.scale is defined else [
            'scd_deleted_when is the column ' ~ column.name ~ ', of type ' ~ column.type.sql ~ '. Give a condition, such as `'
            ~ given ~ " = 'Y'` or `" ~ given ~ ' is not null`.'
        ]) %}
    {% endfor %}
{% endmacro %}
