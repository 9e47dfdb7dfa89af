{# Notes in the model's meta how its times are to be read, for the macros that are given this dimension. #}
{% macro _record_dimension(primary_key, names, time_zone, inclusive_ends, open_end, time_format, unknown_member) %}
    {% set node = scd._this_node() %}
    {% if node.resource_type == 'model' %}
        {% do config(meta={'scd_dimension': {
            'primary_key': primary_key,
            'names': names,
            'time_format': time_format,
            'unknown_member': unknown_member,
            'derived_names': [scd._renamed('version_number', names), scd._renamed('is_current', names)],
            'layout': {
                'valid_from': scd._renamed('valid_from', names),
                'valid_to': scd._renamed('valid_to', names),
                'surrogate_key': scd._renamed('surrogate_key', names, true),
                'scd_id': false,
                'updated_at': false,
                'is_deleted': false,
                'valid_to_current': scd._sentinel_sql('open_end', open_end, time_format),
                'inclusive_ends': inclusive_ends,
                'time_zone': time_zone
            }
        }}) %}
    {% endif %}
{% endmacro %}


{# The one snapshot that a node reads, or none. #}
{% macro _snapshot_above(node) %}
    {% set found = [] %}
    {% for id in node.depends_on.nodes | unique if id.startswith('snapshot.') %}
        {% do found.append(graph.nodes[id]) %}
    {% endfor %}
    {{ return(found[0] if found | length == 1 else none) }}
{% endmacro %}


{# The names that a dimension gave to its snapshot's key. #}
{% macro _dimension_key_names(dimension, snapshot) %}
    {% set key = scd._fields('', dimension.primary_key or (snapshot.config.unique_key if snapshot else none), none, []) %}
    {% set names = [] %}
    {% for part in scd._name_fields('key', key, none) %}
        {% do names.append(scd._dialect().quote(scd._renamed(part.name or part.alias, dimension.names))) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
