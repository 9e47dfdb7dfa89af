{% macro _databricks_find(relation) %}
    {{ return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) }}
{% endmacro %}


{% macro _databricks_list_companions(relation) %}
    {% set names = [] %}
    {% for row in scd._query('show tables in ' ~ relation.without_identifier() ~ " like '*__scd_*'") %}
        {% do names.append(row[1]) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro _databricks_describe_table(relation) %}
    {{ return(scd._databricks_describe('table ' ~ relation, relation)) }}
{% endmacro %}


{% macro _databricks_describe_query(query) %}
    {{ return(scd._databricks_describe('query ' ~ query, '(' ~ query ~ ')')) }}
{% endmacro %}


{% macro _databricks_describe(subject, rows) %}
    {% set columns = [] %}
    {% set listing = namespace(ended=false) %}
    {% for row in scd._query('describe ' ~ subject) %}
        {# Sections on partitioning and clustering follow the columns. #}
        {% set listing.ended = listing.ended or not row[1] %}
        {% if not listing.ended %}
            {# `describe` cuts a wide struct short. #}
            {% set type = row[1] if ' more field' not in row[1] else scd._query(
                'select typeof(first(' ~ scd._databricks_quote(row[0]) ~ ')) from (select * from ' ~ rows ~ ' limit 0)'
            )[0][0] %}
            {% do columns.append({'name': row[0], 'type': type, 'comment': row[2]}) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro _databricks_draft(session, history, query) %}
    {{ return(scd._scratch(session, 'draft', query)) }}
{% endmacro %}


{# Never `or replace`: another run may have made the table since this one looked. #}
{% macro _databricks_publish(session, history, draft) %}
    {% set create = scd._databricks_create_history_sql(history, 'select * from ' ~ draft) %}
    {% do scd._execute(session, create.replace('create or replace table', 'create table', 1)) %}
{% endmacro %}


{# The adapter's own statement, with all of the user's table options, and the properties that a history needs. #}
{% macro _databricks_create_history_sql(history, query, kept={}) %}
    {% set head = create_table_as(false, history.relation, '') | trim %}
    {% set theirs = tblproperties_clause() | trim %}
    {% set properties = dict(kept, **scd._databricks_properties(history)) %}
    {% do properties.update(config.get('tblproperties') or {}) %}
    {% set ours = dbt.databricks__tblproperties_clause(properties) | trim %}
    {{ return(head[:-2].replace(theirs, '') | trim ~ '\n' ~ ours ~ '\nas\n' ~ query) }}
{% endmacro %}


{% macro _databricks_properties(history) %}
    {% set columns = scd._all_columns(history) %}
    {% set properties = scd._databricks_name_properties(columns | map(attribute='name') | join) %}
    {# By default Delta keeps statistics on the first 32 fields, and the validity columns come last. #}
    {% set is_wide = columns | length > 32 or columns | selectattr('type.kind', 'equalto', 'struct') | list %}
    {% set chosen = modules.re.findall('delta\\.dataSkipping', (config.get('tblproperties') or {}) | join(' ')) %}
    {% if is_wide and not chosen %}
        {% set first = history.key | selectattr('name') | list + [history.valid_from, history.valid_to] %}
        {% set kinds = ['integer', 'decimal', 'float', 'text', 'date', 'timestamp', 'instant'] %}
        {% set partitions = scd._as_list(config.get('partition_by')) %}
        {% set clusters = scd._fields('', scd._as_list(config.get('liquid_clustered_by')) + scd._as_list(config.get('zorder')), columns, []) %}
        {% set names = (first + clusters | selectattr('name') | list + columns) | selectattr('type.kind', 'in', kinds)
            | rejectattr('name', 'in', partitions) | map(attribute='sql') | unique | list %}
        {% do properties.update({'delta.dataSkippingStatsColumns': scd._databricks_literal(names[:32] | join(','))[1:-1]}) %}
    {% endif %}
    {{ return(properties) }}
{% endmacro %}


{# Delta takes some characters in a column's name only with column mapping. #}
{% macro _databricks_name_properties(names) %}
    {{ return({'delta.columnMapping.mode': 'name'} if modules.re.findall('[ ,;{}()\\n\\t=]', names) else {}) }}
{% endmacro %}


{# Side tables and work tables take none of the user's table options: a location, for one, is the history's alone. #}
{% macro _databricks_plain_table_sql(verb, relation, query) -%}
{{ verb }} table {{ relation }}
using delta
tblproperties ('delta.columnMapping.mode' = 'name')
as
{{ query }}
{%- endmacro %}


{% macro _databricks_create(session, relation, columns) %}
    {% set items = [] %}
    {% for column in columns %}
        {% do items.append(scd._databricks_null(column.type) ~ ' as ' ~ column.sql) %}
    {% endfor %}
    {% do scd._execute(session, scd._databricks_plain_table_sql('create', relation, 'select ' ~ items | join(', ') ~ ' limit 0')) %}
{% endmacro %}
