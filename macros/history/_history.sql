{#
    The history that `model` holds, for reading. What `overrides` does not say comes from the snapshot's config:
    primary_key, and dbt's own config keys such as dbt_valid_to_current. Call it only when `execute` is true.
#}
{% macro _history(caller_name, model, overrides={}) %}
    {% set node = scd._snapshot_node(model) %}
    {% set node_config = dict(node.config) if node else {} %}
    {% for name, value in overrides.items() if value is not none %}
        {% do node_config.update({'unique_key' if name == 'primary_key' else name: value}) %}
    {% endfor %}
    {% set problems = [] %}
    {% if not node_config.get('unique_key') %}
        {% do problems.append(model ~ ' is not a snapshot of this project, so its key is not known. Pass primary_key.') %}
    {% endif %}

    {% set stored = scd._table_columns(model) if model is not string and scd._dialect().find(model) else none %}
    {% set history = scd._describe_history(model, scd._layout(node_config), stored, problems) %}
    {% if problems %}
        {% do scd._fail(caller_name ~ ': ' ~ problems | join(' ')) %}
    {% endif %}
    {{ return(history) }}
{% endmacro %}


{% macro _snapshot_node(model) %}
    {% for node in graph.nodes.values() if node.resource_type == 'snapshot' and node.alias == model.identifier %}
        {{ return(node) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
