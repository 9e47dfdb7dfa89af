{# Here the source is on the same server, so nothing is federated. #}

{% macro _mysql_is_foreign(relation) %}
    {{ return(false) }}
{% endmacro %}


{% macro _mysql_remote(catalog, query) %}
    {{ return(query) }}
{% endmacro %}


{% macro _mysql_connect(server, catalog, secret_scope, principal) %}
    {% do scd._fail(
        'connect: a MySQL target reads only its own server, and needs no catalog for that. Declare a source with `schema: '
        ~ server.database ~ '`, or use a duckdb or databricks target.'
    ) %}
{% endmacro %}
