{# A test with `where` gets its model as SQL text, so the relation comes from the node that the test is attached to. #}
{% macro _tested_history(caller_name, model, primary_key, layout) %}
    {% set node = graph.nodes.get(scd._this_node().attached_node) if model is string else none %}
    {% if not node or node.config.materialized == 'ephemeral' %}
        {{ return(scd._history(caller_name, model, primary_key, layout)) }}
    {% endif %}
    {% set relation = ref(node.package_name, node.name, v=node.version) if node.version else ref(node.package_name, node.name) %}
    {{ return(dict(scd._history(caller_name, relation, primary_key, layout), rows=scd._from_item(model))) }}
{% endmacro %}


{#
    What matches_source compares, in types that hold both sides: the history's `key` and `columns`, and all of them as
    fields of the `source`. By default these are the shared columns that the snapshot keeps up to date.
#}
{% macro _source_pairs(history, source, columns) %}
    {% set node_config = history.config %}
    {% set stored = scd._stored_columns(source) %}
    {% set meta = node_config.get('meta') or {} %}
    {% set fields = scd._chosen_columns(history, columns) %}
    {% if columns is none and history.stored %}
        {% set listed = scd._layout(node_config).check_cols %}
        {% set kept = scd._fields('', (listed or []) + scd._as_list(meta.get('scd_type_1')), fields, []) %}
        {% set left = scd._fields('', scd._as_list(meta.get('scd_ignore')) + scd._as_list(meta.get('scd_type_0')), fields, []) %}
        {% set shared = [] %}
        {% for field in (kept if listed else fields) if field.name and field not in left + shared %}
            {% do shared.extend([field] if stored is none or scd._find_column(stored, field.name) else []) %}
        {% endfor %}
        {% set fields = shared %}
    {% endif %}

    {% set ours, theirs = [], [] %}
    {% for field in history.key + fields %}
        {% set given = scd._find_column(stored, field.name) if stored and field.name else field %}
        {% if not given %}
            {% do scd._reject(history.caller_name, [source ~ ' has no column ' ~ field.name ~ '. Compare with a model that has it.']) %}
        {% endif %}
        {% set type = scd._widen(field.type, given.type) if field.type else none %}
        {% if field.type and not type %}
            {% do scd._reject(history.caller_name, [
                field.name ~ ' is ' ~ field.type.sql ~ ' in the history and ' ~ given.type.sql
                ~ ' in the source. Compare with a model that casts it.'
            ]) %}
        {% endif %}
        {% do ours.append(dict(field, type=type, sql=scd._convert(field.sql, field.type, type) if type else field.sql)) %}
        {% do theirs.append(dict(field, type=type, sql=scd._convert(given.sql, given.type, type) if type else given.sql)) %}
    {% endfor %}
    {% set parts = history.key | length %}
    {{ return({'key': ours[:parts], 'columns': ours[parts:], 'source': theirs, 'scoped': meta.get('scd_delete_scope')}) }}
{% endmacro %}
