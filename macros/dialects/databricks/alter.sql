{# ALTER widens few types and adds no variant or collation without a table feature, so those mean one atomic replace. #}
{% macro _databricks_alter(session, history, columns) %}
    {% set added, rewritten = [], [] %}
    {% for column in columns if not column.stored or column.stored.type.sql != column.type.sql %}
        {% if column.stored or modules.re.findall('(?i)\\bvariant\\b| collate ', column.type.sql) %}
            {% do rewritten.append(column) %}
        {% else %}
            {% do added.append(column.sql ~ ' ' ~ column.type.sql) %}
        {% endif %}
    {% endfor %}
    {% set is_history = history.relation.identifier == session.relation.identifier %}
    {% if rewritten %}
        {{ return(scd._databricks_rewrite(session, history, columns, is_history)) }}
    {% endif %}

    {# Column mapping and table features must come before the columns, and statistics after. #}
    {% set features = scd._databricks_name_properties(columns | rejectattr('stored') | map(attribute='name') | join) %}
    {% do features.update({'delta.feature.timestampNtz': 'supported'} if 'timestamp_ntz' in added | join else {}) %}
    {% set alter = 'alter table ' ~ history.relation ~ ' ' %}
    {% do scd._execute(session, [alter ~ 'set ' ~ dbt.databricks__tblproperties_clause(features)] if features else []) %}
    {% do scd._execute(session, [alter ~ 'add columns (' ~ added | join(', ') ~ ')'] if added else []) %}

    {% set property = 'delta.dataSkippingStatsColumns' %}
    {% set statistics = scd._databricks_properties(history).get(property) if is_history else none %}
    {% if statistics and property not in scd._databricks_stored_properties(history.relation) %}
        {% do scd._execute(session, alter ~ 'set ' ~ dbt.databricks__tblproperties_clause({property: statistics})) %}
    {% endif %}
{% endmacro %}


{% macro _databricks_rewrite(session, history, columns, is_history) %}
    {# A replace would drop a column that another run has added since this one looked. #}
    {% set known = columns | selectattr('stored') | map(attribute='name') | list %}
    {% if scd._databricks_describe_table(history.relation) | rejectattr('name', 'in', known) | list %}
        {% do scd._refuse(history.relation, ['Another run changed its columns meanwhile. Run again.'], session) %}
    {% endif %}

    {% set items = [] %}
    {% for column in columns %}
        {% do items.append(scd._convert(column.sql, column.stored.type if column.stored else none, column.type) ~ ' as ' ~ column.sql) %}
    {% endfor %}
    {% set query = 'select ' ~ items | join(', ') ~ '\nfrom ' ~ history.relation %}
    {% do scd._execute(session, scd._databricks_create_history_sql(
        history, query ~ ('\nwhere ' ~ session.unmoved if session.unmoved else ''), scd._databricks_stored_properties(history.relation)
    ) if is_history else scd._databricks_plain_table_sql('create or replace', history.relation, query)) %}
{% endmacro %}


{# The Delta settings that a user may have made by hand, and that a replace would reset. #}
{% macro _databricks_stored_properties(relation) %}
    {% set settings = '^delta\\.(columnMapping\\.mode|enable\\w+|\\w+RetentionDuration|isolationLevel|autoOptimize\\..+|dataSkipping\\w+|targetFileSize)$' %}
    {% set properties = {} %}
    {% for row in scd._query('show tblproperties ' ~ relation) if modules.re.findall(settings, row[0]) %}
        {% do properties.update({row[0]: scd._databricks_literal(row[1])[1:-1]}) %}
    {% endfor %}
    {{ return(properties) }}
{% endmacro %}
