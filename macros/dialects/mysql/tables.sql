{# Asks the server, as dbt's cache is older than the session's lock. #}
{% macro _mysql_find(relation) %}
    {% for row in scd._query(
        "select table_type = 'VIEW' as is_view from information_schema.tables where table_schema = "
        ~ scd._mysql_literal(relation.schema) ~ ' and table_name = ' ~ scd._mysql_literal(relation.identifier)
    ) %}
        {{ return(relation.incorporate(type='view' if row[0] else 'table')) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro _mysql_list_companions(relation) %}
    {{ return(scd._query(
        'select table_name as name from information_schema.tables where table_schema = ' ~ scd._mysql_literal(relation.schema)
        ~ " and locate('__scd_', table_name)"
    ) | map('first') | list) }}
{% endmacro %}


{% macro _mysql_describe_table(relation) %}
    {% set columns = [] %}
    {% for row in scd._query('show full columns from ' ~ relation) %}
        {% do columns.append({
            'name': row['Field'],
            'type': row['Type'] ~ (' collate ' ~ row['Collation'] if row['Collation'] else ''),
            'required': row['Null'] == 'NO',
            'self_updating': 'on update' in (row['Extra'] or '') | lower,
            'comment': row['Comment']
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Only a table tells a select's exact types. #}
{% macro _mysql_describe_query(query) %}
    {% set probe = scd._mysql_quote(this.schema if this else target.schema) ~ '.scd_tmp_probe' %}
    {% do run_query('create temporary table ' ~ probe ~ ' as ' ~ query ~ ' limit 0') %}
    {% set columns = scd._mysql_describe_table(probe) %}
    {% do run_query('drop temporary table ' ~ probe) %}
    {{ return(columns) }}
{% endmacro %}


{# DDL commits, so the first load is built under another name. #}
{% macro _mysql_draft(session, history, query) %}
    {% set draft = scd._companion(history.relation, 'tmp_draft') %}
    {% do session.scratch.append({'drop': 'drop table if exists ' ~ draft}) %}
    {% do scd._mysql_create(session, draft, scd._all_columns(history)) %}
    {% do scd._execute(session, [
        'insert into ' ~ draft ~ '\n' ~ query,
        'alter table ' ~ draft ~ ' ' ~ scd._mysql_index_changes(history, {}, []) | join(', ')
    ]) %}
    {{ return(draft) }}
{% endmacro %}


{% macro _mysql_publish(session, history, draft) %}
    {% do scd._execute(session, 'rename table ' ~ draft ~ ' to ' ~ history.relation) %}
{% endmacro %}


{% macro _mysql_create(session, relation, columns) %}
    {% set definitions = [] %}
    {% for column in columns %}
        {% do definitions.append(column.sql ~ ' ' ~ column.type.sql ~ ' null') %}
    {% endfor %}
    {% do scd._execute(session, 'create table ' ~ relation ~ ' (\n    ' ~ definitions | join(',\n    ') ~ '\n) engine = InnoDB') %}
{% endmacro %}


{# One ALTER, which InnoDB applies whole or not at all. #}
{% macro _mysql_alter(session, history, columns) %}
    {% set changes, retyped = [], [] %}
    {% for column in columns %}
        {% set stored = column.stored %}
        {% set definition = column.sql ~ ' ' ~ column.type.sql ~ ' null' %}
        {% if not stored %}
            {% do changes.append('add column ' ~ definition) %}
        {% elif stored.type.sql != column.type.sql or stored.self_updating or (stored.required and not column.required) %}
            {% do changes.append('modify column ' ~ definition ~ (" comment '" ~ stored.comment.replace("'", "''") ~ "'" if stored.comment else '')) %}
            {% do retyped.append(column.name) %}
        {% endif %}
    {% endfor %}

    {% set indexes = {} %}
    {% for row in scd._query('show index from ' ~ history.relation) %}
        {% do indexes.update({row['Key_name']: indexes.get(row['Key_name'], []) + [row['Column_name']]}) %}
    {% endfor %}
    {% do changes.extend(scd._mysql_index_changes(history, indexes, retyped)) %}
    {% set start, end = history.valid_from.stored, history.valid_to.stored %}
    {% if start and start.type.kind == 'instant' and end.type.kind == 'text' %}
        {# dbt-mysql wrote these ends as text in the user's zone, while the starts are instants. #}
        {% set zone = scd._mysql_literal(session.zone) if session.zone else '@@session.time_zone' %}
        {% do scd._mysql_alter_in_zone(session, history.relation, zone, ['modify column ' ~ end.sql ~ ' timestamp(6) null']) %}
    {% endif %}
    {% if changes %}
        {% do scd._mysql_alter_in_zone(session, history.relation, "'+00:00'", changes) %}
    {% endif %}
{% endmacro %}


{# The session's zone decides what a TIMESTAMP becomes, and what becomes one. #}
{% macro _mysql_alter_in_zone(session, relation, zone, changes) %}
    {% do scd._execute(session, [
        'set @scd_zone = @@session.time_zone, time_zone = ' ~ zone,
        'alter table ' ~ relation ~ '\n    ' ~ changes | join(',\n    '),
        'set time_zone = @scd_zone'
    ]) %}
{% endmacro %}


{% macro _mysql_write(session, history, change) %}
    {% set rows, match = change.rows, change.match %}
    {% if history.key and scd._mysql_indexed_key(history) != history.key %}
        {# UPDATE and DELETE cannot hash join, so a select finds the rows and the index on their id leads to them. #}
        {% set rows -%}
            (
            select distinct scd_history.{{ history.scd_id.sql }} as scd_found, scd_incoming.*
            from {{ rows }} as scd_incoming
            inner join {{ history.relation }} as scd_history on {{ match }}
            )
        {%- endset %}
        {% set match = 'scd_history.' ~ history.scd_id.sql ~ ' <=> scd_incoming.scd_found and ' ~ match %}
    {% endif %}
    {% set joined = rows ~ ' as scd_incoming\nstraight_join ' ~ history.relation ~ ' as scd_history\n    on ' ~ match %}

    {% set statements = [] %}
    {% if change.when_delete %}
        {# A multi-table DELETE resolves its alias only with a database selected. #}
        {% do statements.append('use ' ~ scd._mysql_quote(history.relation.schema)) %}
        {% do statements.append('delete scd_history from ' ~ joined ~ '\nwhere ' ~ change.when_delete) %}
    {% endif %}
    {% if change.when_update %}
        {% do statements.append(
            'update ' ~ joined ~ '\nset scd_history.' ~ change.assignments | join(',\n    scd_history.') ~ '\nwhere ' ~ change.when_update
        ) %}
    {% endif %}
    {{ return(statements + ([scd._insert_sql(history.relation, change)] if change.when_insert else [])) }}
{% endmacro %}
