{# The parts of the key that an index can hold. #}
{% macro _mysql_indexed_key(history) %}
    {% set parts = [] %}
    {% for key in history.key if key.name and key.type.kind not in ['json', 'other', 'null'] %}
        {% do parts.append(key) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# ALTER clauses that lead from `existing`, a dict from index to column names, to the indexes that a history needs. #}
{% macro _mysql_index_changes(history, existing, retyped) %}
    {% set indexed = scd._mysql_indexed_key(history) %}
    {% set key = indexed[:14] %}
    {% set wanted = {
        'scd_open': [history.valid_to] + key + [history.valid_from],
        'scd_key': key + [history.valid_from] if key else [],
        'scd_id': [history.scd_id] if indexed != history.key else [],
        'scd_surrogate': [history.surrogate_key] if history.surrogate_key else []
    } %}
    {# An index entry has 3072 bytes. #}
    {% set prefix = 700 // ([key | length, 1] | max) %}

    {% set changes = [] %}
    {% for index, columns in wanted.items() %}
        {% set names = columns | map(attribute='name') | list %}
        {% if names != existing.get(index, []) or names | select('in', retyped) | list %}
            {% set parts = [] %}
            {% for column in columns %}
                {% set is_long = column.type.kind in ['text', 'binary'] and (column.type.large or (column.type.length or 0) > prefix) %}
                {% do parts.append(column.sql ~ ('(' ~ [prefix, column.type.room or 255] | min ~ ')' if is_long else '')) %}
            {% endfor %}
            {% do changes.extend(['drop index ' ~ index] if index in existing else []) %}
            {% do changes.extend(['add index ' ~ index ~ ' (' ~ parts | join(', ') ~ ')'] if parts else []) %}
        {% endif %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}
