{#
    Turns a dialect's description of a table or query into columns: name, sql (the quoted name), type and alias.
    Work tables use the alias, so that no name of the user's can clash with one of ours.
#}
{% macro _columns(described) %}
    {% set dialect = scd._dialect() %}
    {% set types = {} %}
    {% set columns = [] %}
    {% for column in described %}
        {% if column.type not in types %}
            {% do types.update({column.type: dialect.parse_type(column.type)}) %}
        {% endif %}
        {% do columns.append(dict(
            column, sql=dialect.quote(column.name), type=types[column.type], alias=scd._alias(loop.index, column.name)
        )) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro _alias(position, name) %}
    {{ return('scd_' ~ position ~ '_' ~ modules.re.sub('[^a-z0-9]+', '_', name | lower)[:30]) }}
{% endmacro %}


{% macro _table_columns(relation) %}
    {{ return(scd._columns(scd._dialect().describe_table(relation))) }}
{% endmacro %}


{% macro _query_columns(query) %}
    {{ return(scd._columns(scd._dialect().describe_query('select * from (\n' ~ query ~ '\n) as scd_query'))) }}
{% endmacro %}
