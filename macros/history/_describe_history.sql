{#
    A history: its relation, key (a list of fields), data columns, sentinel, and a column for each of scd_id, updated_at, valid_from,
    valid_to, is_deleted and surrogate_key (the last two none if it lacks them).
    `stored` is the table's columns, or none where they cannot be known. What does not fit goes to `problems`.
#}
{% macro _describe_history(relation, layout, stored, problems) %}
    {% set history = {'relation': relation, 'sentinel': layout.sentinel, 'stored': stored} %}
    {% set meta_names, missing = [], [] %}
    {% for role, name in layout.names.items() %}
        {% set column = scd._find_column(stored, name) if stored and name else none %}
        {% if stored is none and name and (role != 'is_deleted' or layout.hard_deletes == 'new_record') %}
            {% set column = {'name': name, 'sql': scd._dialect().quote(name), 'type': none} %}
        {% endif %}
        {% do history.update({role: column}) %}
        {% if column %}
            {% do meta_names.append(column.name) %}
        {% elif role not in ['is_deleted', 'surrogate_key'] %}
            {% do missing.append(name) %}
        {% endif %}
    {% endfor %}
    {% if missing %}
        {% do problems.append(
            'Snapshot target is missing configured columns: ' ~ relation ~ ' is not a snapshot, as it has no ' ~ missing | join(', ')
            ~ '. If its meta columns have other names, give them in snapshot_meta_column_names; if it is some other table, choose another name or schema.'
        ) %}
    {% endif %}

    {% set columns = stored | rejectattr('name', 'in', meta_names) | list if stored else none %}
    {% set keys = scd._fields('The key', layout.unique_key, columns, problems) %}
    {% do history.update({'columns': columns, 'key': scd._name_fields('key', keys, relation if stored else none)}) %}
    {{ return(history) }}
{% endmacro %}


{# Every column of the table, in the order in which a new one has them. #}
{% macro _all_columns(history) %}
    {{ return(history.columns + [
        history.scd_id, history.updated_at, history.valid_from, history.valid_to, history.is_deleted, history.surrogate_key
    ] | select | list) }}
{% endmacro %}
