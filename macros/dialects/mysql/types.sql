{% macro _mysql_parse_type(sql) %}
    {% set name = modules.re.findall('^\\w+', sql)[0] %}
    {% set size = (modules.re.findall('^\\w+\\((\\d+)', sql) + [0])[0] | int %}
    {% set signed = 'unsigned' not in sql %}
    {% set integers = {'tinyint': 8, 'smallint': 16, 'mediumint': 24, 'int': 32, 'bigint': 64} %}
    {% set large = {'tiny': 2 ** 8 - 1, '': 2 ** 16 - 1, 'medium': 2 ** 24 - 1, 'long': 2 ** 32 - 1} %}
    {% set times = {'date': 'date', 'time': 'time', 'datetime': 'timestamp', 'timestamp': 'instant'} %}

    {% if name in integers %}
        {{ return(scd._integer_type(sql, integers[name] - (1 if signed else 0), signed)) }}
    {% elif name in ['bit', 'year'] %}
        {# Whole numbers, but no home for other types' values. #}
        {% set type = dict(scd._integer_type(sql, size if name == 'bit' else 12, false, 'boolean'), is_bit=name == 'bit') %}
        {% do type.pop('length') %}
        {{ return(type) }}
    {% elif name == 'decimal' %}
        {{ return(scd._decimal_type(sql, signed)) }}
    {% elif name in ['float', 'double'] %}
        {# A FLOAT prints six digits only, so it has no exact text. #}
        {% set type = {'sql': sql, 'kind': 'float', 'bits': 24 if name == 'float' else 53, 'rounds': sql != name} %}
        {{ return(dict(type, length=24) if name == 'double' else type) }}
    {% elif name in times %}
        {% set type = {'sql': sql, 'kind': times[name], 'precision': size} %}
        {{ return(type if name == 'timestamp' else dict(type, length=26)) }}
    {% elif name == 'json' %}
        {{ return({'sql': sql, 'kind': 'json', 'length': large['long'], 'large': true}) }}
    {% elif name in ['binary', 'varbinary'] %}
        {{ return({'sql': sql, 'kind': 'binary' if size else 'null', 'length': size, 'padded': name == 'binary'}) }}
    {% elif name.endswith('blob') %}
        {{ return({'sql': sql, 'kind': 'binary', 'length': large[name[:-4]], 'large': true}) }}
    {% elif ' collate ' not in sql %}
        {{ return({'sql': sql, 'kind': 'other'}) }}
    {% endif %}

    {% set collation = sql.split(' ')[-1] %}
    {% set charset = collation.split('_')[0] %}
    {% set type = {'sql': sql, 'kind': 'text', 'collation': collation, 'charset': charset, 'unicode': charset == 'utf8mb4'} %}
    {% if name in ['enum', 'set'] %}
        {{ return(dict(type, kind='enum', length=sql.split(') collate ')[0] | length)) }}
    {% elif name.endswith('text') %}
        {# The limit is in bytes, and a character may take four. #}
        {{ return(dict(type, length=large[name[:-4]], room=large[name[:-4]] // 4, large=true)) }}
    {% endif %}
    {{ return(dict(type, length=size, padded=name == 'char')) }}
{% endmacro %}


{% macro _mysql_type_sql(type) %}
    {% if type.kind == 'decimal' %}
        {{ return('decimal(' ~ (type.digits + type.scale) ~ ',' ~ type.scale ~ ')' if type.digits + type.scale <= 65 else none) }}
    {% elif type.kind == 'float' %}
        {{ return('double') }}
    {% elif type.precision is defined %}
        {% set name = {'time': 'time', 'timestamp': 'datetime', 'instant': 'timestamp'}[type.kind] %}
        {{ return(name ~ ('(' ~ type.precision ~ ')' if type.precision else '')) }}
    {% endif %}

    {% set is_text = type.kind == 'text' %}
    {% if type.large or type.length > 16383 %}
        {% set name = ('medium' if type.length < 2 ** 22 else 'long') ~ ('text' if is_text else 'blob') %}
    {% else %}
        {% set name = ('varchar(' if is_text else 'varbinary(') ~ type.length ~ ')' %}
    {% endif %}
    {{ return(name ~ ' collate ' ~ (type.collation or 'utf8mb4_general_ci') if is_text else name) }}
{% endmacro %}


{% macro _mysql_integer_types() %}
    {% set types = [] %}
    {% for name in ['smallint', 'int', 'bigint', 'bigint unsigned'] %}
        {% do types.append(scd._mysql_parse_type(name)) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}
