{# The stored columns, widened where the source needs it, then the source's new ones. #}
{% macro _plan_columns(before, source, conflicts) %}
    {% set unmatched = {} %}
    {% for column in source %}
        {% do unmatched.update({column.name | lower: column}) %}
    {% endfor %}

    {% set columns = [] %}
    {% for stored in (before.columns if before else []) %}
        {% set given = unmatched.pop(stored.name | lower, none) %}
        {% set column = dict(stored, stored=stored, source=given, required=given and given.required) %}
        {% if given and given.type.sql != stored.type.sql %}
            {% set type = scd._widen(stored.type, given.type) %}
            {% if type %}
                {% do column.update({'type': type, 'compared_type': scd._widen(stored.type, given.type, shared_fields=true)}) %}
            {% else %}
                {% do column.update({'source': none, 'conflicts': true}) %}
                {% do conflicts.append(
                    'Column ' ~ stored.name ~ ' is stored as ' ~ stored.type.sql ~ ' and now comes as ' ~ given.type.sql
                    ~ ", and no type holds both exactly. In the snapshot's query, cast it to " ~ stored.type.sql
                    ~ ', or give it a new name, so that the old column keeps its values.'
                ) %}
            {% endif %}
        {% endif %}
        {% do columns.append(column) %}
    {% endfor %}

    {% for given in unmatched.values() %}
        {# A bare null has no type to store, and text can later widen to hold nearly any. #}
        {% set type = scd._dialect().parse_type(scd._dialect().type_sql({'kind': 'text', 'length': 1})) if given.type.kind == 'null' else given.type %}
        {% do columns.append(dict(given, type=type, stored=none, source=given, alias=scd._alias(columns | length + 1, given.name))) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The meta columns as they will be. Time columns that cannot hold microseconds get a type that can. #}
{% macro _plan_meta_columns(run) %}
    {% set dialect, layout = scd._dialect(), run.settings.layout %}
    {# dbt gives its time columns the type of updated_at. #}
    {% set time_type = run.updated_at.type if run.updated_at and scd._holds_times(run.updated_at.type) else dialect.time_type %}
    {% set wanted = {
        'scd_id': dialect.id_type, 'updated_at': time_type, 'valid_from': time_type, 'valid_to': time_type,
        'is_deleted': dialect.flag_type if layout.hard_deletes == 'new_record' else none,
        'surrogate_key': dialect.number_type if layout.names.surrogate_key else none
    } %}

    {% set columns, source_names = {}, run.source | map(attribute='name') | map('lower') | list %}
    {% for role, type in wanted.items() %}
        {% set name, stored = layout.names[role], run.before[role] if run.before else none %}
        {% set is_time = role in ['updated_at', 'valid_from', 'valid_to'] %}
        {% if stored and (is_time or role == 'surrogate_key') %}
            {% if stored.type.kind not in (['date', 'timestamp', 'instant', 'text'] if is_time else ['integer', 'decimal']) %}
                {% do run.problems.append(
                    'The stored column ' ~ name ~ ' is of type ' ~ stored.type.sql ~ '. Convert it to ' ~ type.sql ~ ' with ALTER TABLE.'
                ) %}
            {% endif %}
        {% endif %}
        {% if stored %}
            {% set type = dialect.time_type if is_time and not scd._holds_times(stored.type) else stored.type %}
            {% do columns.update({role: dict(stored, type=type, stored=stored)}) %}
        {% else %}
            {% do columns.update({role: {'name': name, 'sql': dialect.quote(name), 'type': type, 'stored': none} if type else none}) %}
        {% endif %}

        {% if name and name | lower in source_names %}
            {% do run.problems.append(
                'The source has a column ' ~ name ~ ", a name that the history needs. Rename it in the snapshot's query, or change "
                ~ ('scd_surrogate_key.' if role == 'surrogate_key' else 'ours with snapshot_meta_column_names.')
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro _holds_times(type) %}
    {{ return((type.kind == 'timestamp' or (type.kind == 'instant' and scd._dialect().stores_instants)) and type.precision >= 6) }}
{% endmacro %}
