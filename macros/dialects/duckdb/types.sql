{% macro _duckdb_parse_type(sql) %}
    {% set name = sql.split('(')[0] %}
    {% set integers = {
        'TINYINT': 7, 'UTINYINT': 8, 'SMALLINT': 15, 'USMALLINT': 16, 'INTEGER': 31, 'UINTEGER': 32,
        'BIGINT': 63, 'UBIGINT': 64, 'HUGEINT': 127, 'UHUGEINT': 128
    } %}
    {% set simple = {
        'VARCHAR': {'kind': 'text', 'length': 2 ** 32},
        'ENUM': {'kind': 'enum', 'length': 2 ** 32},
        'JSON': {'kind': 'json', 'length': 2 ** 32},
        'UUID': {'kind': 'uuid', 'length': 36},
        'BLOB': {'kind': 'binary', 'length': 2 ** 32},
        'FLOAT': {'kind': 'float', 'bits': 24, 'length': 24},
        'DOUBLE': {'kind': 'float', 'bits': 53, 'length': 24},
        'DATE': {'kind': 'date', 'precision': 0, 'length': 20},
        'TIME': {'kind': 'time', 'precision': 6, 'length': 20},
        'TIME_NS': {'kind': 'time', 'precision': 9, 'length': 20},
        'TIMESTAMP_S': {'kind': 'timestamp', 'precision': 0, 'length': 40},
        'TIMESTAMP_MS': {'kind': 'timestamp', 'precision': 3, 'length': 40},
        'TIMESTAMP': {'kind': 'timestamp', 'precision': 6, 'length': 40},
        'TIMESTAMP_NS': {'kind': 'timestamp', 'precision': 9, 'length': 40},
        'TIMESTAMP WITH TIME ZONE': {'kind': 'instant', 'precision': 6},
        'TIMESTAMPTZ_NS': {'kind': 'instant', 'precision': 9},
        'VARIANT': {'kind': 'variant'},
        '"NULL"': {'kind': 'null'}
    } %}
    {% if sql.endswith(']') %}
        {{ return(scd._nested_type(sql, 'list', [modules.re.sub('\\[\\d*\\]$', '', sql)])) }}
    {% elif name in ['STRUCT', 'MAP'] %}
        {{ return(scd._nested_type(sql, name | lower, scd._split(sql[name | length + 1:-1]))) }}
    {% elif name in integers %}
        {{ return(scd._integer_type(sql, integers[name], not name.startswith('U'))) }}
    {% elif name == 'BOOLEAN' %}
        {{ return(scd._integer_type(sql, 1, false, 'boolean')) }}
    {% elif name == 'DECIMAL' %}
        {{ return(scd._decimal_type(sql)) }}
    {% endif %}
    {{ return(dict(simple.get(name, {'kind': 'other'}), sql=sql)) }}
{% endmacro %}


{% macro _duckdb_type_sql(type) %}
    {% if type.kind == 'decimal' %}
        {{ return('DECIMAL(' ~ (type.digits + type.scale) ~ ',' ~ type.scale ~ ')' if type.digits + type.scale <= 38 else none) }}
    {% elif type.fields is defined %}
        {% set parts = [] %}
        {% for field in type.fields %}
            {% do parts.append((scd._duckdb_quote(field.name) ~ ' ' if type.kind == 'struct' else '') ~ field.type.sql) %}
        {% endfor %}
        {{ return(parts[0] ~ '[]' if type.kind == 'list' else type.kind | upper ~ '(' ~ parts | join(', ') ~ ')') }}
    {% elif type.precision is defined and type.precision > 6 %}
        {{ return({'time': 'TIME_NS', 'timestamp': 'TIMESTAMP_NS'}.get(type.kind)) }}
    {% endif %}
    {{ return({
        'float': 'DOUBLE', 'text': 'VARCHAR', 'binary': 'BLOB', 'time': 'TIME',
        'timestamp': 'TIMESTAMP', 'instant': 'TIMESTAMP WITH TIME ZONE'
    }[type.kind]) }}
{% endmacro %}


{% macro _duckdb_integer_types() %}
    {% set types = [] %}
    {% for name in ['SMALLINT', 'INTEGER', 'BIGINT', 'HUGEINT'] %}
        {% do types.append(scd._duckdb_parse_type(name)) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}
