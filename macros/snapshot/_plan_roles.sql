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
        {% set named = scd._named_columns('scd_' ~ option, settings[option], columns, problems) %}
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
    {% set expressions = scd._name_fields('check', listed | rejectattr('name') | list, rows) %}

    {% set scope = scd._named_columns('scd_delete_scope', settings.delete_scope, columns, problems) %}
    {% for column in scope if column not in checked and not (column.source and roles.get(column.name) in ['unique_key', 'scd_type_1']) %}
        {% do problems.append(
            'scd_delete_scope names ' ~ column.name ~ ", whose stored value may not be the source's. Use key, checked or type 1 columns."
        ) %}
    {% endfor %}

    {% do run.update({
        'checked': checked + expressions,
        'expressions': expressions,
        'scope': scope,
        'updated_at': scd._time_field(run, 'updated_at', settings.updated_at, run.source),
        'ranking': scd._ranking('scd_dedupe_by', settings.dedupe_by, run.source, scd._source_item(run.query), problems)
            if settings.dedupe_by else []
    }) %}
    {% if settings.deleted_when and not modules.re.findall('\\W', settings.deleted_when) %}
        {% do scd._fields('scd_deleted_when', settings.deleted_when, run.source, problems) %}
    {% endif %}
{% endmacro %}
