{#
    The history that `model` holds, for reading: what _describe_history gives, and
    rows            a FROM item that takes an alias
    config          the snapshot's config, or {}
    one_open        true if our own runs keep each key to one open row
    is_dimension, inclusive_ends, time_zone, unknown_member, derived_names   how scd.dimension built it, if it did
    `primary_key` and `layout` override the config. Call it only when `execute` is true.
#}
{% macro _history(caller_name, model, primary_key=none, layout=none, needs_key=true, node=none) %}
    {% set node = node or scd._node_of(model) or {} %}
    {% set node_config = node.config if node.resource_type == 'snapshot' else {} %}
    {% set dimension = (node.config.get('meta') or {}).get('scd_dimension') if node else none %}
    {% set parent = scd._snapshot_above(node) if dimension else none %}
    {% set problems = [] %}
    {% set configured = scd._layout(node_config) %}
    {% set given = dict(dimension.layout if dimension else {}, **scd._checked_layout(caller_name, layout)) %}
    {% set stored = scd._stored_columns(model) %}

    {% set names = {} %}
    {% for role, default in configured.names.items() %}
        {% set name = given.get(role, default) %}
        {% if role == 'surrogate_key' and name is true %}
            {# A dimension that left the name to its snapshot. #}
            {% set name = (scd._layout(parent.config).names.surrogate_key if parent else none) or 'surrogate_key' %}
        {% endif %}
        {% if name and (stored is none or scd._find_column(stored, name)) %}
            {% do names.update({role: scd._unquote(name)}) %}
        {% elif role in ['valid_from', 'valid_to'] or (layout or {}).get(role) %}
            {% do scd._reject(caller_name, [
                model ~ ' has no column ' ~ (name or role) ~ '. ' ~ ('Name' if node_config else 'As `model`, pass ref() of a snapshot. For another type 2 table, name')
                ~ " its own with layout={'" ~ role ~ "': '...'}." ~ scd._unit_test_hint()
            ]) %}
        {% endif %}
    {% endfor %}
    {% set history = scd._describe_history(model, {
        'names': names,
        'sentinel': given.get('valid_to_current', configured.sentinel),
        'hard_deletes': 'new_record' if given.get('is_deleted') else configured.hard_deletes
    }, stored, problems) %}

    {% set own_key = scd._dimension_key_names(dimension, parent) if dimension else configured.unique_key %}
    {% set key = scd._fields('primary_key', primary_key or own_key, history.columns, problems) %}
    {% if needs_key and not (primary_key or own_key) %}
        {% do problems.append(
            'The key of ' ~ model ~ ' is not known, as it is ' ~ ("only text. Write ref('...') for a snapshot, or pass" if model is string
            else 'no snapshot. Pass') ~ ' primary_key.' ~ scd._unit_test_hint()
        ) %}
    {% endif %}
    {% do scd._reject(caller_name, problems) %}

    {% if dimension and not stored and dimension.time_format != 'timestamp' %}
        {% set type = scd._type_of_format(dimension.time_format) %}
        {% do history.update({'valid_from': dict(history.valid_from, type=type), 'valid_to': dict(history.valid_to, type=type)}) %}
    {% elif stored and history.valid_from.type.kind == 'instant' and history.valid_to.type.kind == 'text' %}
        {# Such ends were written as text in the session's zone. #}
        {% do history.update({'valid_to': dict(history.valid_to, type=history.valid_from.type)}) %}
    {% endif %}
    {% if stored and configured.hard_deletes == 'new_record' and not history.is_deleted and scd._this_node().config.materialized == 'view' %}
        {% do exceptions.warn(
            caller_name ~ ': ' ~ model ~ ' has no ' ~ configured.names.is_deleted ~ ' column yet, so this view cannot hide tombstones.'
            ~ ' Build it again after the next snapshot run.'
        ) %}
    {% endif %}
    {{ return(dict(
        dict(dict(scd_id=none, updated_at=none, is_deleted=none, surrogate_key=none), **history),
        caller_name=caller_name,
        rows=scd._from_item(model),
        key=scd._name_fields('key', key, none),
        config=node_config,
        one_open=(node_config.get('strategy') or '').startswith('scd.') and key == scd._fields('', own_key, history.columns, []),
        inclusive_ends=given.get('inclusive_ends'),
        time_zone=given.get('time_zone'),
        unknown_member=dimension.unknown_member if dimension else none,
        derived_names=dimension.derived_names if dimension else [],
        is_dimension=dimension is mapping
    )) }}
{% endmacro %}


{% macro _checked_layout(caller_name, layout) %}
    {% set known = [
        'valid_from', 'valid_to', 'scd_id', 'updated_at', 'is_deleted', 'surrogate_key', 'valid_to_current', 'inclusive_ends', 'time_zone'
    ] %}
    {% if layout is not none and (layout is not mapping or layout | reject('in', known) | list) %}
        {% do scd._reject(caller_name, ['layout is ' ~ layout ~ '. Give a dict with some of the keys ' ~ known | join(', ') ~ '.']) %}
    {% endif %}
    {{ return(layout or {}) }}
{% endmacro %}
