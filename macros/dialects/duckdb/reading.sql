{% macro _duckdb_day(time, zone) %}
    {{ return('cast(' ~ ('timezone(' ~ scd._duckdb_literal(zone) ~ ", timezone('UTC', " ~ time ~ '))' if zone else time) ~ ' as date)') }}
{% endmacro %}


{% macro _duckdb_microseconds(earlier, later) %}
    {{ return('(epoch_us(' ~ later ~ ') - epoch_us(' ~ earlier ~ '))') }}
{% endmacro %}


{% macro _duckdb_delete_keys(relation, keys, query) -%}
delete from {{ relation }} as scd_target
using (
{{ query }}
) as scd_stale
where {{ scd._same_key(keys, 'scd_target', 'scd_stale', 'sql', null_matches=true) }}
{%- endmacro %}
