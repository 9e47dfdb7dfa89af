{% macro _mysql_quote(name) %}
    {{ return('`' ~ name.replace('`', '``') ~ '`') }}
{% endmacro %}


{% macro _mysql_literal(text) %}
    {% set text = "'" ~ (text | string).replace("'", "''") ~ "'" %}
    {# What a backslash means depends on the session's sql_mode; hex does not. #}
    {{ return('concat(_utf8mb4 ' ~ text.replace('\\', "', _utf8mb4 x'5c', _utf8mb4 '") ~ ')' if '\\' in text else text) }}
{% endmacro %}


{# In a work table a bare null becomes a binary string, and so would the numbers or dates that later join it. #}
{% macro _mysql_null(type) %}
    {{ return({
        'integer': 'nullif(0, 0)', 'decimal': 'nullif(0, 0)', 'float': 'nullif(0e0, 0e0)',
        'date': 'cast(null as date)', 'timestamp': 'cast(null as datetime(6))'
    }.get(type.kind, 'null')) }}
{% endmacro %}


{# CAST knows few types. Numbers compare exactly without it, and take the column's type when they are stored. #}
{% macro _mysql_cast(value, old, new) %}
    {% if new.kind == 'text' and new.collation and old.collation != new.collation %}
        {{ return('(convert(' ~ value ~ ' using ' ~ new.charset ~ ') collate ' ~ new.collation ~ ')') }}
    {% elif new.kind == 'text' and old.kind != 'text' %}
        {{ return('concat(' ~ value ~ ')') }}
    {% elif new.kind == 'timestamp' and old.kind != 'timestamp' %}
        {{ return('cast(' ~ value ~ ' as datetime(6))') }}
    {% elif new.kind == 'float' or old.is_bit or old.sql == 'year' %}
        {{ return('(' ~ value ~ (' + 0e0)' if new.kind == 'float' else ' + 0)')) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro _mysql_exact(value, type) %}
    {% if type.kind in ['text', 'enum'] and not type.unicode %}
        {{ return('cast(convert(' ~ value ~ ' using utf8mb4) as binary)') }}
    {% elif type.kind in ['text', 'enum', 'json', 'other', 'unknown'] %}
        {{ return('cast(' ~ value ~ ' as binary)') }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro _mysql_text(value, type) %}
    {% set kind = type.kind if type else none %}
    {% set plain = 'hex(' ~ value ~ ')' if kind in ['binary', 'other']
        else '(' ~ value ~ ' + 0e0)' if kind == 'float'
        else '(' ~ value ~ ' + 0)' if type and type.is_bit
        else scd._mysql_as_time(value, type) if kind == 'instant' else value %}
    {{ return('convert(' ~ plain ~ ' using utf8mb4)') }}
{% endmacro %}


{# MySQL 9.6 has no md5. #}
{% macro _mysql_digest(text) %}
    {{ return('left(sha2(' ~ text ~ ', 256), 32)') }}
{% endmacro %}
