{% macro _databricks_day(time, zone) %}
    {% set shifted = 'from_utc_timestamp(' ~ time ~ ', ' ~ scd._databricks_literal(zone) ~ ')' if zone else time %}
    {{ return('cast(' ~ scd._databricks_from_time(shifted, {'kind': 'timestamp'}) ~ ' as date)') }}
{% endmacro %}


{% macro _databricks_microseconds(earlier, later) %}
    {{ return('(unix_micros(' ~ later ~ ') - unix_micros(' ~ earlier ~ '))') }}
{% endmacro %}


{% macro _databricks_delete_keys(relation, keys, query) -%}
merge into {{ relation }} as scd_target
using (
{{ query }}
) as scd_stale
on {{ scd._same_key(keys, 'scd_target', 'scd_stale', 'sql', null_matches=true) }}
when matched then delete
{%- endmacro %}
