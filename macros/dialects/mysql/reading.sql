{% macro _mysql_day(time, zone) %}
    {{ return('cast(' ~ ('convert_tz(' ~ time ~ ", '+00:00', " ~ scd._mysql_literal(zone) ~ ')' if zone else time) ~ ' as date)') }}
{% endmacro %}


{% macro _mysql_microseconds(earlier, later) %}
    {{ return('timestampdiff(microsecond, ' ~ earlier ~ ', ' ~ later ~ ')') }}
{% endmacro %}
