{#
    One statement sees one state of the source, so a plain select is read in place. Anything heavier would be worked
    out anew at each mention, and is copied. So is a TIMESTAMP where clocks go back, since passing through an
    expression may move it by an hour: the copy is made in the user's zone, and the rest runs in UTC.
#}
{% macro _mysql_steady_source(session, query, columns, reads_once) %}
    {% set zone = scd._mysql_shifting_zone() if 'instant' in columns | map(attribute='type.kind') | list else none %}
    {% if not zone and (reads_once or scd._mysql_shape(session, query) != 'heavy') %}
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


{#
    'bare' for a select of whole tables, 'filtered' for one with a WHERE, else 'heavy'. It goes by the text, views
    included, since EXPLAIN needs rights on the tables beneath a view. A wrong guess costs only time.
#}
{% macro _mysql_shape(session, query) %}
    {% if modules.re.findall('(?i)\\b(join|group|union|over|distinct|limit|rand|uuid\\w*|sysdate)\\b', query) %}
        {{ return('heavy') }}
    {% endif %}
    {% set shapes = ['filtered' if modules.re.findall('(?i)\\bwhere\\b', query) else 'bare'] %}
    {% for schema, name in modules.re.findall('(?i)\\bfrom\\s+`?([^`\\s.]+)`?\\.`?([^`\\s;)]+)', query) %}
        {% set table = 'table_schema = ' ~ scd._mysql_literal(schema) ~ ' and table_name = ' ~ scd._mysql_literal(name) %}
        {% if table not in session.views %}
            {% do session.views.update({table: scd._query('select is_updatable, view_definition from information_schema.views where ' ~ table)}) %}
        {% endif %}
        {% for is_updatable, definition in session.views[table] %}
            {# Without SHOW VIEW the definition is empty. #}
            {% do shapes.append('heavy' if is_updatable == 'NO' else scd._mysql_shape(session, definition or 'where')) %}
        {% endfor %}
    {% endfor %}
    {{ return('heavy' if 'heavy' in shapes else 'filtered' if 'filtered' in shapes else 'bare') }}
{% endmacro %}
