{% macro _duckdb_day(time, zone) %}
    {{ return('cast(' ~ ('timezone(' ~ scd._duckdb_literal(zone) ~ ", timezone('UTC', " ~ time ~ '))' if zone else time) ~ ' as date)') }}
{% endmacro %}


{% macro _duckdb_microseconds(earlier, later) %}
    {{ return('(epoch_us(' ~ later ~ ') - epoch_us(' ~ earlier ~ '))') }}
{% endmacro %}
