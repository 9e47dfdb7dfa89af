{% macro _databricks_quote(name) %}
    {{ return('`' ~ name.replace('`', '``') ~ '`') }}
{% endmacro %}


{# A doubled quote would vanish, and ${name} would be substituted. #}
{% macro _databricks_literal(text) %}
    {{ return("'" ~ (text | string).replace('\\', '\\\\').replace("'", "\\'").replace('${', '$\\u007b') ~ "'") }}
{% endmacro %}


{% macro _databricks_null(type) %}
    {{ return('cast(null as ' ~ type.sql ~ ')') }}
{% endmacro %}


{% macro _databricks_cast(value, old, new) %}
    {{ return('cast(' ~ value ~ ' as ' ~ new.sql ~ ')') }}
{% endmacro %}


{% macro _databricks_exact(value, type) %}
    {% if type.kind == 'text' and type.collation %}
        {{ return('cast(' ~ value ~ ' as binary)') }}
    {% elif type.kind == 'variant' %}
        {{ return('to_json(' ~ value ~ ')') }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro _databricks_text(value, type) %}
    {% if type and type.kind == 'binary' %}
        {{ return('hex(' ~ value ~ ')') }}
    {% elif type and type.kind == 'instant' %}
        {{ return(scd._databricks_time_text(value)) }}
    {% elif type and type.fields is defined %}
        {{ return('to_json(' ~ value ~ ", map('ignoreNullFields', 'false', 'timeZone', 'UTC', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))") }}
    {% endif %}
    {{ return('cast(' ~ value ~ ' as string)') }}
{% endmacro %}


{% macro _databricks_digest(text) %}
    {{ return('md5(' ~ text ~ ')') }}
{% endmacro %}


{% macro _databricks_struct(fields) -%}
    named_struct({% for name, value in fields.items() %}{{ scd._databricks_literal(name) }}, {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{% macro _databricks_each(items, item, result) %}
    {{ return('transform(' ~ items ~ ', ' ~ item ~ ' -> ' ~ result ~ ')') }}
{% endmacro %}
