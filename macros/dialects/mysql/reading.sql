{% macro _mysql_day(time, zone) %}
    {{ return('cast(' ~ ('convert_tz(' ~ time ~ ", '+00:00', " ~ scd._mysql_literal(zone) ~ ')' if zone else time) ~ ' as date)') }}
{% endmacro %}


{% macro _mysql_microseconds(earlier, later) %}
    {{ return('timestampdiff(microsecond, ' ~ earlier ~ ', ' ~ later ~ ')') }}
{% endmacro %}


{#
    A DELETE cannot hash join, and the index that it makes on the subquery cannot hold long text, so there a digest leads
    the way. The limit makes the subquery a table first.
#}
{% macro _mysql_delete_keys(relation, keys, query) -%}
{%- set is_long = keys | rejectattr('type') | list or keys | selectattr('type.large') | list
    or keys | selectattr('type.length') | selectattr('type.length', 'gt', 120) | list -%}
{%- set stored = [] -%}
{%- for key in keys -%}
    {%- do stored.append(dict(key, alias=key.sql)) -%}
{%- endfor -%}
delete {{- scd._dialect().memory_hint }} {{ relation }} from {{ relation }}
straight_join (
select scd_keys.* {%- if is_long %}, cast({{ scd._mysql_digest(scd._key_text(keys)) }} as char(32)) as scd_digest {%- endif %}
from (
{{ query }}
) as scd_keys
limit 18446744073709551615
) as scd_stale
    on {{ scd._same_key(keys, relation | string, 'scd_stale', 'sql', null_matches=true) }}
    {%- if is_long %}
    and scd_stale.scd_digest <=> cast({{ scd._mysql_digest(scd._key_text(stored, relation ~ '.')) }} as char(32))
    {%- endif %}
{%- endmacro %}
