{# A form of `value` that compares, groups and sorts exactly. `type` is none where it is not known. #}
{% macro _comparable(value, type, depth=0) %}
    {% set dialect = scd._dialect() %}
    {% if not type or type.fields is not defined %}
        {{ return(dialect.exact(value, type or {'kind': 'unknown'})) }}
    {% endif %}
    {% set item = 'scd_item_' ~ depth %}
    {% set fields = {} %}
    {% for field in type.fields %}
        {% do fields.update({field.name: scd._comparable(scd._nested_field(value, item, type, field), field.type, depth + 1)}) %}
    {% endfor %}
    {% set rebuilt = scd._rebuild_nested(value, item, type, fields) %}
    {{ return('array_sort(' ~ rebuilt ~ ')' if type.kind == 'map' else rebuilt) }}
{% endmacro %}


{# The exact form of each field, read as `prefix` and the field's `attribute`. #}
{% macro _comparables(fields, prefix='', attribute='alias') %}
    {% set templates = {} %}
    {% set forms = [] %}
    {% for field in fields %}
        {# Wide tables repeat a few types, and macro calls are slow. #}
        {% set type = field.compared_type or field.type %}
        {% set spelling = type.sql if type else '' %}
        {% if spelling not in templates %}
            {% do templates.update({spelling: scd._comparable('<scd_value>', type)}) %}
        {% endif %}
        {% set value = prefix ~ field[attribute] if attribute != 'sql' or field.name else field.sql %}
        {% do forms.append(templates[spelling].replace('<scd_value>', value)) %}
    {% endfor %}
    {{ return(forms) }}
{% endmacro %}
