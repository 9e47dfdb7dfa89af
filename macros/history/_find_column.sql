{# The column that a user's name means, in any letter case, quoted or not. None if there is none. #}
{% macro _find_column(columns, name) %}
    {% for spelling in [name | string | lower, scd._unquote(name) | lower] %}
        {% for column in columns if column.name and column.name | lower == spelling %}
            {{ return(column) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro _no_such_column(setting, name, columns) %}
    {% set names = columns | map(attribute='name') | list %}
    {{ return(
        setting ~ " names '" ~ name ~ "', but there is no such column. Use one of: "
        ~ names[:40] | join(', ') ~ (', ...' if names | length > 40 else '') ~ '.'
    ) }}
{% endmacro %}


{# True if the SQL `expression` has a column's name as a word, outside its texts. #}
{% macro _mentions(expression, name) %}
    {% set code = modules.re.sub("(\"[^\"]*\"|`[^`]*`)|'[^']*'", '\\1', expression).replace('""', '"').replace('``', '`') %}
    {{ return(modules.re.findall('(?i)(?:^|\\W)' ~ modules.re.escape(name) ~ '(?:\\W|$)', code) | length > 0) }}
{% endmacro %}
