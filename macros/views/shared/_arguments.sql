{% macro _reject(caller_name, problems) %}
    {% if problems %}
        {% do exceptions.raise_compiler_error(caller_name ~ ': ' ~ problems | unique | join(' ')) %}
    {% endif %}
{% endmacro %}


{% macro _check_choice(caller_name, argument, value, choices) %}
    {% set problems = [] %}
    {% do scd._choice_argument(argument, value, choices, problems) %}
    {% do scd._reject(caller_name, problems) %}
{% endmacro %}


{# A time that the user gave, as UTC text. It never reaches the SQL as it came. #}
{% macro _time_argument(caller_name, argument, value) %}
    {% set problems = [] %}
    {% set text = scd._utc_argument(argument, modules.re.sub('^(\\d{4})(\\d\\d)(\\d\\d)$', '\\1-\\2-\\3', value | string), problems) %}
    {% do scd._reject(caller_name, problems) %}
    {{ return(text) }}
{% endmacro %}


{# The fields that the argument `columns` names; by default every column but the key's. #}
{% macro _chosen_columns(history, columns) %}
    {% set problems = [] %}
    {% if columns not in [none, 'all'] %}
        {% set known = history.columns + ([history.surrogate_key] if history.surrogate_key else []) if history.stored else none %}
        {% set chosen = scd._named_columns('columns', columns, known, problems) %}
    {% elif history.stored %}
        {% set chosen = history.columns | rejectattr('name', 'in', history.key | map(attribute='name') | list + history.derived_names) | list %}
    {% elif scd._is_inline(history.relation) %}
        {% do problems.append('The columns of ' ~ history.relation ~ ' cannot be looked up, as it is no table or view. Pass columns.') %}
    {% else %}
        {# `dbt compile` goes on, and should this SQL ever run, it fails. #}
        {% set chosen = scd._fields('', 'unknown_until_built', none, []) %}
    {% endif %}
    {% do scd._reject(history.caller_name, problems) %}

    {% set fields = [] %}
    {% for column in chosen %}
        {% do fields.append(dict(column, alias=scd._alias(loop.index, column.name))) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# The name that `names` gives to a column, or else `default`, or else its own. #}
{% macro _renamed(name, names, default=none) %}
    {% for old, new in names.items() if scd._unquote(old) | lower == name | lower %}
        {{ return(scd._unquote(new) if new else none) }}
    {% endfor %}
    {{ return(default or name) }}
{% endmacro %}
