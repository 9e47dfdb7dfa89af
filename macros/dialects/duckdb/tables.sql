{# dbt v2 fills its cache while nodes build, and can lose a table that one has just made. #}
{% macro _duckdb_find(relation) %}
    {% if not scd._is_dbt_v2() %}
        {{ return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) }}
    {% endif %}
    {% for name, type in scd._duckdb_tables(relation, 'lower(table_name) = lower(' ~ scd._duckdb_literal(relation.identifier) ~ ')') %}
        {{ return(relation.incorporate(type='view' if type == 'VIEW' else 'table')) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro _duckdb_list_companions(relation) %}
    {{ return(scd._duckdb_tables(relation, "contains(table_name, '__scd_')") | map('first') | list) }}
{% endmacro %}


{# The name and type of each table in the schema of `relation` that meets `condition`. #}
{% macro _duckdb_tables(relation, condition) %}
    {{ return(scd._query(
        'select table_name, table_type from information_schema.tables where lower(table_catalog) = lower(' ~ scd._duckdb_literal(relation.database)
        ~ ') and lower(table_schema) = lower(' ~ scd._duckdb_literal(relation.schema) ~ ') and ' ~ condition
    )) }}
{% endmacro %}


{% macro _duckdb_describe(subject) %}
    {% set columns = [] %}
    {% for row in scd._query('describe ' ~ subject) %}
        {% do columns.append({'name': row[0], 'type': row[1]}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Until the commit nobody sees the table, so it can be its own draft. #}
{% macro _duckdb_draft(session, history, query) %}
    {% if session.autocommits %}
        {{ return(scd._scratch(session, 'draft', query)) }}
    {% endif %}
    {# The header has run already. #}
    {% set create = create_table_as(false, history.relation, query).replace(config.get('sql_header') or '', '', 1) %}
    {% do scd._execute(session, create.strip().rstrip(';')) %}
    {{ return(history.relation) }}
{% endmacro %}


{% macro _duckdb_publish(session, history, draft) %}
    {% if session.autocommits %}
        {% do scd._execute(session, 'alter table ' ~ draft ~ ' rename to ' ~ scd._duckdb_quote(history.relation.identifier)) %}
    {% endif %}
    {% do create_indexes(history.relation) %}
{% endmacro %}


{% macro _duckdb_create(session, relation, columns) %}
    {% set definitions = [] %}
    {% for column in columns %}
        {% do definitions.append(column.sql ~ ' ' ~ column.type.sql) %}
    {% endfor %}
    {% do scd._execute(session, 'create table ' ~ relation ~ ' (' ~ definitions | join(', ') ~ ')') %}
{% endmacro %}


{% macro _duckdb_alter(session, history, columns) %}
    {% set statements = [] %}
    {% for column in columns if not column.stored or column.stored.type.sql != column.type.sql %}
        {% do statements.append('alter table ' ~ history.relation ~ (
            ' alter column ' ~ column.sql ~ ' type ' ~ column.type.sql ~ ' using ' ~ scd._convert(column.sql, column.stored.type, column.type)
            if column.stored else ' add column ' ~ column.sql ~ ' ' ~ column.type.sql
        )) %}
    {% endfor %}
    {% if statements %}
        {% do statements.extend(scd._duckdb_lift_indexes(session, history.relation, columns)) %}
        {% do scd._execute(session, scd._duckdb_atomic(session, statements)) %}
    {% endif %}
{% endmacro %}


{# A column keeps its type until the drop of its index has committed. Returns the statements that put them back. #}
{% macro _duckdb_lift_indexes(session, relation, columns) %}
    {% set restores = [] %}
    {% for name, expressions, create in scd._query(
        'select index_name, cast(expressions as varchar), sql from duckdb_indexes() where database_name = ' ~ scd._duckdb_literal(relation.database)
        ~ ' and schema_name = ' ~ scd._duckdb_literal(relation.schema) ~ ' and table_name = ' ~ scd._duckdb_literal(relation.identifier)
    ) %}
        {% set retyped = [] %}
        {% for column in columns if column.stored and column.stored.type.sql != column.type.sql and column.name in expressions %}
            {% do retyped.append(column) %}
        {% endfor %}
        {% if retyped %}
            {% set drop = 'drop index ' ~ relation.incorporate(path={'identifier': name}) %}
            {% do scd._execute(session, [drop] if session.autocommits else [drop, 'commit', 'begin']) %}
            {% do restores.append(modules.re.sub(' ON .*?\\(', ' ON <table>(', create.rstrip(';'), 1).replace('<table>', relation | string)) %}
        {% endif %}
    {% endfor %}
    {{ return(restores) }}
{% endmacro %}


{% macro _duckdb_write(session, history, change) %}
    {% set table, rows = history.relation ~ ' as scd_history', change.rows ~ ' as scd_incoming' %}
    {% set statements = [] %}
    {% if change.when_delete %}
        {% do statements.append('delete from ' ~ table ~ '\nusing ' ~ rows ~ '\nwhere ' ~ change.match ~ ' and (' ~ change.when_delete ~ ')') %}
    {% endif %}
    {% if change.when_update %}
        {% do statements.append(
            'update ' ~ table ~ '\nset ' ~ change.assignments | join(',\n    ')
            ~ '\nfrom ' ~ rows ~ '\nwhere ' ~ change.match ~ ' and (' ~ change.when_update ~ ')'
        ) %}
    {% endif %}
    {{ return(scd._duckdb_atomic(session, statements + ([scd._insert_sql(history.relation, change)] if change.when_insert else []))) }}
{% endmacro %}
