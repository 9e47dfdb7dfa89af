{# `bits` is the size of the largest whole number held, without its sign; `length` that of the longest text form. #}
{% macro _integer_type(sql, bits, signed=true, kind='integer') %}
    {% set digits = (bits * 0.30103) | int + 1 %}
    {{ return({'sql': sql, 'kind': kind, 'bits': bits, 'signed': signed, 'digits': digits, 'scale': 0, 'length': digits + 4}) }}
{% endmacro %}


{% macro _decimal_type(sql, signed=true) %}
    {% set precision, scale = modules.re.findall('\\d+', sql) | map('int') | list %}
    {% set digits = precision - scale %}
    {{ return({
        'sql': sql, 'kind': 'decimal', 'bits': (digits * 3.322) | int + 1, 'signed': signed,
        'digits': digits, 'scale': scale, 'length': precision + 3
    }) }}
{% endmacro %}


{# Lists have the one field `item`, maps the fields `key` and `value`. #}
{% macro _nested_type(sql, kind, parts) %}
    {% set dialect = scd._dialect() %}
    {% set fields = [] %}
    {% for part in parts %}
        {% if kind == 'struct' %}
            {% set name, type = modules.re.findall('^("(?:[^"]|"")*"|`(?:[^`]|``)*`|[^:"`]+?(?=:)|[^ ]+):? ?(.*)$', part)[0] %}
        {% else %}
            {% set name, type = (['item'] if kind == 'list' else ['key', 'value'])[loop.index0], part %}
        {% endif %}
        {% do fields.append({'name': scd._unquote(name), 'type': dialect.parse_type(type)}) %}
    {% endfor %}
    {{ return({'sql': sql, 'kind': kind, 'fields': fields}) }}
{% endmacro %}
