{% macro _databricks_from_zone(time, zone) %}
    {{ return('to_utc_timestamp(' ~ time ~ ', ' ~ scd._databricks_literal(zone) ~ ')') }}
{% endmacro %}


{% macro _databricks_erase_advice(tables) -%}
Delta's old files hold the rows, and time travel reads them. To remove them, run now:
{%- for table in tables %}
    reorg table {{ table }} apply (purge);
{%- endfor %}
  and, once delta.deletedFileRetentionDuration (7 days by default) has passed:
{%- for table in tables %}
    vacuum {{ table }};
{%- endfor %}
  Dropped work tables, this operation's list of keys among them, can be undropped for 7 days.
{%- endmacro %}


{% macro _databricks_build_for(session, history, node, query, problems) %}
    {% do scd._databricks_create_for(session, 'create', history, node, query, problems) %}
{% endmacro %}


{% macro _databricks_alter_for(session, history, node, problems) %}
    {% set columns = scd._all_columns(history) %}
    {% set items, retyped = [], [] %}
    {% for column in columns %}
        {% do items.append(scd._convert(column.sql, column.stored.type if column.stored else none, column.type) ~ ' as ' ~ column.sql) %}
        {% do retyped.extend([column] if column.stored and column.stored.type.sql != column.type.sql else []) %}
    {% endfor %}
    {% if retyped %}
        {% set query = 'select ' ~ items | join(', ') ~ '\nfrom ' ~ history.relation ~ '\nwhere ' ~ session.unmoved %}
        {% do scd._databricks_create_for(session, 'create or replace', history, node, query, problems) %}
    {% else %}
        {% for column in columns if not column.stored %}
            {% do scd._execute(session, 'alter table ' ~ history.relation ~ ' add columns (' ~ column.sql ~ ' ' ~ column.type.sql ~ ')') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# The adapter's own statement reads the config of the running node, and an operation has none. #}
{% macro _databricks_create_for(session, verb, history, node, query, problems) %}
    {% set options = node.config %}
    {% set others = [] %}
    {% for name in ['row_filter', 'catalog_name', 'clustered_by', 'options', 'table_format', 'file_format'] %}
        {% do others.extend([name] if options.get(name) and options.get(name) not in ['default', 'delta'] else []) %}
    {% endfor %}
    {% if others %}
        {% do problems.append(
            'Only a snapshot run can make a table with ' ~ others | join(', ') ~ '. Run `dbt snapshot --empty -s ' ~ node.name
            ~ '` first if there is no table, and cast the imported columns to its types with `columns`.'
        ) %}
        {{ return(none) }}
    {% endif %}

    {% set partitions, clusters = scd._as_list(options.get('partition_by')), scd._as_list(options.get('liquid_clustered_by')) %}
    {# The statistics go to the key first, and must cover the clustering columns but no partition column. #}
    {% set columns = scd._all_columns(history) %}
    {% set shaped = dict(
        history, columns=history.columns | rejectattr('name', 'in', partitions) | list,
        key=(history.key + scd._fields('', clusters + scd._as_list(options.get('zorder')), columns, []))
            | rejectattr('name', 'in', partitions) | list
    ) %}
    {% set properties = dict(scd._databricks_properties(shaped), **scd._databricks_name_properties(columns | map(attribute='name') | join)) %}
    {% do properties.update(options.get('tblproperties') or {}) %}
    {% set path = [node.database, node.schema, node.alias] if options.get('include_full_name_in_path') else [node.alias] %}
    {% set create -%}
        {{ verb }} table {{ history.relation }}
        using delta
        {% if partitions %}partitioned by ({{ partitions | join(', ') }}){% endif %}
        {% if clusters %}cluster by ({{ clusters | join(', ') }}){% elif options.get('auto_liquid_cluster') %}cluster by auto{% endif %}
        {% if options.get('location_root') -%}
        location {{ scd._databricks_literal(options.get('location_root').rstrip('/') ~ '/' ~ path | join('/')) }}
        {%- endif %}
        {% if properties -%}
        tblproperties ({% for name, value in properties.items() %}'{{ name }}' = '{{ value }}'{{ ', ' if not loop.last }}{% endfor %})
        {%- endif %}
        as
        {{ query }}
    {%- endset %}
    {% do scd._execute(session, create) %}
{% endmacro %}
