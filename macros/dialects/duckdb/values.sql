{% macro _duckdb_quote(name) %}
    {{ return('"' ~ name.replace('"', '""') ~ '"') }}
{% endmacro %}


{% macro _duckdb_literal(text) %}
    {{ return("'" ~ (text | string).replace("'", "''") ~ "'") }}
{% endmacro %}


{% macro _duckdb_null(type) %}
    {{ return('null' if type.kind == 'null' else 'cast(null as ' ~ type.sql ~ ')') }}
{% endmacro %}


{% macro _duckdb_cast(value, old, new) %}
    {{ return('cast(' ~ value ~ ' as ' ~ new.sql ~ ')') }}
{% endmacro %}


{% macro _duckdb_exact(value, type) %}
    {% if type.kind == 'text' %}
        {{ return('(' ~ value ~ ' collate "binary")') }}
    {% elif type.kind in ['other', 'json'] %}
        {# `=` takes a month for 30 days, and one time of day for another in a different zone. #}
        {{ return('(cast(' ~ value ~ ' as varchar) collate "binary")') }}
    {% elif type.kind == 'variant' %}
        {{ return('(cast(cast(' ~ value ~ ' as json) as varchar) collate "binary")') }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro _duckdb_text(value, type) %}
    {{ return('cast(' ~ (scd._duckdb_as_time(value, type) if type and type.kind == 'instant' else value) ~ ' as varchar)') }}
{% endmacro %}


{% macro _duckdb_digest(text) %}
    {{ return('md5(' ~ text ~ ')') }}
{% endmacro %}


{% macro _duckdb_struct(fields) -%}
    struct_pack({% for name, value in fields.items() %}{{ scd._duckdb_quote(name) }} := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{% macro _duckdb_each(items, item, result) %}
    {{ return('list_transform(' ~ items ~ ', lambda ' ~ item ~ ': ' ~ result ~ ')') }}
{% endmacro %}


{% macro _duckdb_has_repeats(value, lowest, highest) %}
    {{ return('count(*) <> bit_count(bitstring_agg(cast(' ~ value ~ ' as bigint), ' ~ lowest ~ '::bigint, ' ~ highest ~ '::bigint))') }}
{% endmacro %}
