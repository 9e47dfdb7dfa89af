{#
    One statement sees one state of the source, so a plain select is read in place. Anything heavier would be worked
    out anew at each mention, and is copied. So is a TIMESTAMP where clocks go back, since passing through an
    expression may move it by an hour: the copy is made in the user's zone, and the rest runs in UTC.
#}
{% macro _mysql_steady_source(session, query, columns, reads_once) %}
    {% set zone = scd._mysql_shifting_zone() if 'instant' in columns | map(attribute='type.kind') | list else none %}
    {% if not zone and (reads_once or scd._mysql_is_plain(query)) %}
        {{ return(query) }}
    {% endif %}
    {% if zone %}
        {# With this mode, even a plain copy takes a TIMESTAMP through local time. #}
        {% do scd._execute(session, "set @scd_mode = @@sql_mode, sql_mode = replace(@@sql_mode, 'ALLOW_INVALID_DATES', 'STRICT_ALL_TABLES')") %}
    {% endif %}
    {% set copy = scd._scratch(session, 'source', query, reused=true) %}
    {% if zone %}
        {% do session.update({'zone': zone}) %}
        {% do scd._execute(session, "set sql_mode = @scd_mode, time_zone = '+00:00'") %}
    {% endif %}
    {{ return('select * from ' ~ copy) }}
{% endmacro %}


{# The session's time zone if it has or had summer time, else none. #}
{% macro _mysql_shifting_zone() %}
    {% set tests = [] %}
    {% for day in ["date '1990-01-01'", "date '2010-01-01'", 'makedate(year(now()), 1)'] %}
        {% do tests.append('unix_timestamp(' ~ day ~ ' + interval 182 day) - unix_timestamp(' ~ day ~ ') <> 182 * 86400') %}
    {% endfor %}
    {% set row = scd._query('select @@session.time_zone as zone, ' ~ tests | join(' or ') ~ ' as shifts')[0] %}
    {{ return(row['zone'] if row['shifts'] else none) }}
{% endmacro %}


{# Goes by the text, since EXPLAIN needs rights on the tables beneath a view. A wrong guess costs only time. #}
{% macro _mysql_is_plain(query) %}
    {% if modules.re.findall('(?i)\\b(join|group|union|over|distinct|limit|rand|uuid\\w*|sysdate)\\b', query) %}
        {{ return(false) }}
    {% endif %}
    {% for schema, name in modules.re.findall('(?i)\\bfrom\\s+`?([^`\\s.]+)`?\\.`?([^`\\s;)]+)', query) %}
        {% if scd._has_rows(
            "information_schema.views where (is_updatable = 'NO' or view_definition like '% join %') and table_schema = "
            ~ scd._mysql_literal(schema) ~ ' and table_name = ' ~ scd._mysql_literal(name)
        ) %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
