{# `value`, of type `old`, as the wider type `new`. Struct fields go by name, and times without a zone are UTC. #}
{% macro _convert(value, old, new, depth=0) %}
    {% if old and old.sql == new.sql %}
        {{ return(value) }}
    {% endif %}
    {% set dialect = scd._dialect() %}
    {% if not old or old.kind == 'null' %}
        {{ return(dialect.null(new)) }}
    {% elif old.kind != new.kind and 'instant' in [old.kind, new.kind] %}
        {% set time = dialect.from_time(dialect.as_time(value, old), new) %}
        {{ return(dialect.cast(time, old, new) if new.kind == 'text' else time) }}
    {% elif new.fields is not defined %}
        {{ return(dialect.cast(value, old, new)) }}
    {% endif %}

    {% set item = 'scd_item_' ~ depth %}
    {% set fields = {} %}
    {% for field in new.fields %}
        {% set match = scd._find_column(old.fields, field.name) %}
        {% set inner = scd._nested_field(value, item, new, field) %}
        {% do fields.update({field.name: scd._convert(inner, match.type if match else none, field.type, depth + 1)}) %}
    {% endfor %}
    {% set rebuilt = scd._rebuild_nested(value, item, new, fields) %}
    {{ return('map_from_entries(' ~ rebuilt ~ ')' if new.kind == 'map' else rebuilt) }}
{% endmacro %}
