{# Makes the MySQL database at `url` readable as a catalog, or prints how to. #}
{% macro connect(url=none, catalog=none, secret_scope=none, principal=none) %}
    {% set server = scd._parse_url(url) %}
    {% set name = catalog or modules.re.sub('\\W', '_', server.database) %}
    {% if name is not string or not modules.re.findall('^\\w+$', name) %}
        {% do scd._fail("connect: catalog is '" ~ name ~ "'. Use letters, digits and underscores.") %}
    {% endif %}
    {% set outcome = scd._dialect().connect(server, name, secret_scope, principal) %}
    {% do print(
        outcome ~ '\n\nIts tables are then sources with `database: ' ~ name ~ '` and `schema: ' ~ server.database
        ~ '`. Read them with scd.federated.'
    ) %}
{% endmacro %}


{# The user (or none), host, port and database. No error repeats the URL: a bad one may hold a password anywhere. #}
{% macro _parse_url(url) %}
    {% set text = (url or '') | string | trim %}
    {% set form = 'mysql://[user@]host[:port]/database' %}
    {% if modules.re.findall('(?is)(?::|%3a).*@|(?:password|passwd|pwd)\\w*=', modules.re.sub('^[\\w:+]+://', '', text)) %}
        {% do scd._fail(
            'connect: the URL holds a password. dbt writes its arguments to logs/ and target/, so rotate that password now.'
            ~ ' Then give ' ~ form ~ ' without it.'
        ) %}
    {% endif %}
    {% set found = modules.re.findall(
        '^(?i:mysql|mariadb)://(?:([\\w$.@+-]+)@)?([\\w.-]+|\\[[0-9A-Fa-f:.]+\\])(?::(\\d{1,5}))?/([\\w$-]+)/?$', text.replace('%40', '@')
    ) %}
    {% if not found or (found[0][2] or 3306) | int not in range(1, 65536) %}
        {% do scd._fail(
            'connect: url must have the form ' ~ form ~ ', or start with mariadb://. The database is required, the port is from 1 to 65535,'
            ~ ' and no options follow.'
        ) %}
    {% endif %}
    {% set user, host, port, database = found[0] %}
    {{ return({'user': user or none, 'host': host.strip('[]'), 'port': (port or 3306) | int, 'database': database}) }}
{% endmacro %}
