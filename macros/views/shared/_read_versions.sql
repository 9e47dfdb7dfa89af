{#
    A select of a history's versions: the aliases of its key and of `fields`, scd_from and scd_to in UTC, scd_is_open,
    and scd_tie, which orders versions that start together. scd_to is exclusive, and null while the version is open.
#}
{% macro _read_versions(history, fields, where=none, tombstones=false, hint='') -%}
{%- set filters = ([] if tombstones or not history.is_deleted else [scd._is_version(history)]) + ([where] if where else []) -%}
select {{- hint }}
        {{ scd._aliased(history.key + fields) | join(',\n        ') }},
        {{ scd._read_time(history.valid_from) }} as scd_from,
        case when not {{ scd._reads_open(history) }} then {{ scd._read_end(history) }} end as scd_to,
        {{ scd._reads_open(history) }} as scd_is_open,
        {{ (history.scd_id or history.surrogate_key or history.valid_from).sql }} as scd_tie
    from {{ history.rows }} as scd_stored
    {%- if filters %}
    where {{ filters | join(' and ') }}
    {%- endif %}
{%- endmacro %}


{# Like _is_open, but an end after the year 9000 is open too, so that a view outlives a new or removed dbt_valid_to_current. #}
{% macro _reads_open(history) %}
    {% set far = scd._dialect().time_literal('9000-01-01 00:00:00') %}
    {# Without a type, the sentinel is not cast to a time. #}
    {% set plain = dict(history, valid_to=dict(history.valid_to, type=none)) %}
    {% set is_open = scd._is_open(plain if scd._time_format_of(history.valid_to.type) == 'yyyymmdd' else history) %}
    {{ return('(' ~ is_open ~ ' or ' ~ scd._read_time(history.valid_to) ~ ' >= ' ~ far ~ ')') }}
{% endmacro %}


{% macro _read_end(history) %}
    {% set time = scd._read_time(history.valid_to) %}
    {% set unit = 'microsecond' if scd._time_format_of(history.valid_to.type) == 'timestamp' else 'day' %}
    {{ return(scd._dialect().add_time(time, 1, unit) if history.inclusive_ends else time) }}
{% endmacro %}


{# Fields for those of the meta columns `roles` that the history has, each with the alias scd_<role>. #}
{% macro _meta_fields(history, roles) %}
    {% set fields = [] %}
    {% for role in roles if history[role] %}
        {% do fields.append(dict(history[role], alias='scd_' ~ role, role=role)) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# A window over each key's versions, oldest first. #}
{% macro _by_start(keys) %}
    {{ return('partition by ' ~ scd._key_group(keys) ~ ' order by scd_from, scd_is_open, scd_to, scd_tie') }}
{% endmacro %}
