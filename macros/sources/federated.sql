{# A select of a table that loses nothing on its way out of a federated MySQL. Of any other table, a plain select. #}
{% macro federated(model, typed_dates=false) %}
    {% if model is string or not model.identifier %}
        {% do scd._fail("federated: model is '" ~ model ~ "'. Pass a relation, such as source('app', 'users').") %}
    {% endif %}
    {% set dialect = scd._dialect() %}
    {% if not execute or not dialect.is_foreign(model) %}
        {{ return('select * from ' ~ model) }}
    {% endif %}

    {% set columns, problems = scd._remote_columns(model), [] %}
    {% set typed = columns if typed_dates is true else scd._named_columns('typed_dates', typed_dates or [], columns, problems) %}
    {% if problems %}
        {% do scd._fail('federated: ' ~ problems | join(' ')) %}
    {% endif %}

    {% set quote, sent, received = scd._remote_dialect().quote, [], [] %}
    {% for column in columns %}
        {% set remote, local = scd._exact_reading(column, column in typed) %}
        {% do sent.append(remote.replace('<value>', quote(column.name)) ~ ' as ' ~ column.alias) %}
        {% do received.append(local.replace('<value>', column.alias) ~ ' as ' ~ column.sql) %}
    {% endfor %}
    {% set query = 'select\n    ' ~ sent | join(',\n    ') ~ '\nfrom ' ~ quote(model.schema) ~ '.'
        ~ quote(model.identifier) ~ (' limit 0' if model.limit == 0 else '') %}
    {{ return(
        scd._federated_mark(model.database, columns) ~ '\nselect\n    ' ~ received | join(',\n    ')
        ~ '\nfrom (' ~ dialect.remote(model.database, query) ~ ') as scd_remote'
    ) }}
{% endmacro %}


{# The table's columns as MySQL itself describes them. #}
{% macro _remote_columns(relation) %}
    {% set dialect, literal = scd._dialect(), scd._remote_dialect().literal %}
    {% set query -%}
        select cast(column_name as char) as scd_name, cast(column_type as char) as scd_type, cast(collation_name as char) as scd_collation
        from information_schema.columns
        where table_schema = {{ literal(relation.schema) }} and table_name = {{ literal(relation.identifier) }}
            and extra not like '%INVISIBLE%'
    {%- endset %}
    {% set columns = [] %}
    {% for row in scd._query(dialect.remote(relation.database, query ~ '\norder by ordinal_position limit 4096')) %}
        {% do columns.append({
            'name': row[0], 'sql': dialect.quote(row[0]), 'alias': scd._alias(loop.index, row[0]),
            'mysql_type': row[1], 'type_name': modules.re.findall('^\\w+', row[1])[0], 'is_text': row[2] is not none
        }) %}
    {% endfor %}
    {% if not columns %}
        {% do scd._fail(
            'federated: MySQL shows no table ' ~ relation.schema ~ '.' ~ relation.identifier
            ~ ". Check the source's schema and name, their letter case too, and that the MySQL user may select from it."
        ) %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}
