{% macro _left_to_erase(operation, tables) %}
    {% set reached, stored = [operation.node.unique_id], {'model': [], 'snapshot': []} %}
    {% set children = {} %}
    {% for node in graph.nodes.values() if node.resource_type in stored %}
        {% for parent in node.depends_on.nodes %}
            {% do children.update({parent: children.get(parent, []) + [node]}) %}
        {% endfor %}
    {% endfor %}
    {% for position in range(graph.nodes | length) %}
        {% for node in (children.get(reached[position], []) if position < reached | length else []) if node.unique_id not in reached %}
            {% do reached.append(node.unique_id) %}
            {% do stored[node.resource_type].extend([node.name] if node.config.materialized not in ['view', 'ephemeral'] else []) %}
        {% endfor %}
    {% endfor %}
    {{ return([
        'Left to do:',
        "- Rows that are still in the source return with the next run. Remove them there, or in the snapshot's query.",
        '- Rebuild the downstream tables: dbt run --full-refresh -s ' ~ stored.model | sort | join(' ') if stored.model
            else '- This project has no downstream table to rebuild.',
        '- Erase in the downstream snapshots too: ' ~ stored.snapshot | sort | join(', ') if stored.snapshot else none,
        '- ' ~ scd._dialect().erase_advice(tables),
        "- dbt itself writes this command's arguments to logs/dbt.log and target/run_results.json."
    ] | select | list) }}
{% endmacro %}
