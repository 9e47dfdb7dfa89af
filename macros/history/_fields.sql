{#
    Resolves a setting such as unique_key to fields: columns, or expressions, which have no name and no type yet.
    A bare name that is no column goes to `problems`. With `columns` none, names are taken on trust.
#}
{% macro _fields(setting, entries, columns, problems) %}
    {% set fields = [] %}
    {% for entry in scd._as_list(entries) %}
        {% set whole = scd._find_column(columns or [], entry) %}
        {% for part in ([entry] if whole else scd._split(entry | string)) %}
            {% set column = whole or scd._find_column(columns or [], part) %}
            {% set name = scd._unquote(part) %}
            {% set is_name = name != part or not (
                modules.re.findall('(?i)[^\\w $]| (then|is|and|or|in|like|collate|div|mod|at) |^(not|binary) ', part)
            ) %}
            {% if column %}
                {% do fields.append(column) %}
            {% elif not is_name %}
                {% do fields.append({'name': none, 'sql': '(' ~ part ~ ')', 'type': none}) %}
            {% elif columns is none %}
                {% do fields.append({'name': name, 'sql': scd._dialect().quote(name), 'type': none}) %}
            {% else %}
                {% do problems.append(scd._no_such_column(setting, part, columns)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# Copies of `fields` with the aliases scd_<role>_1, ... Expressions get their type from `rows`, a FROM item, if given. #}
{% macro _name_fields(role, fields, rows) %}
    {% set named = [] %}
    {% for field in fields %}
        {% set type = field.type if field.name or not rows
            else scd._query_columns('select ' ~ field.sql ~ ' as scd_value from ' ~ rows)[0].type %}
        {% do named.append(dict(field, alias='scd_' ~ role ~ '_' ~ loop.index, type=type)) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# `sql as alias` for each field, for a select list. #}
{% macro _aliased(fields) %}
    {% set items = [] %}
    {% for field in fields %}
        {% do items.append(field.sql ~ ' as ' ~ field.alias) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}


{# For settings that take columns, but no expressions. #}
{% macro _named_columns(setting, entries, columns, problems) %}
    {% set named = [] %}
    {% for field in scd._fields(setting, entries, columns, problems) if field not in named %}
        {% if field.name %}
            {% do named.append(field) %}
        {% else %}
            {% do problems.append(scd._no_such_column(setting, field.sql[1:-1], columns)) %}
        {% endif %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}
