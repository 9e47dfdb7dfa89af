{# Each reads one argument, and adds what is wrong with it to `problems`. #}

{% macro _utc_argument(name, value, problems) %}
    {% set time = scd._parse_time(value) %}
    {% if time is none %}
        {% do problems.append(
            '`' ~ name ~ '` is ' ~ ('missing' if value in [none, ''] else "'" ~ value ~ "'") ~ ". Give it a UTC time, such as '2024-01-31 18:00:00'."
        ) %}
    {% endif %}
    {{ return(time) }}
{% endmacro %}


{% macro _choice_argument(name, value, choices, problems) %}
    {% if value not in choices %}
        {% do problems.append(
            '`' ~ name ~ '` is ' ~ ('missing' if value is none else "'" ~ value ~ "'") ~ '. Give it one of: ' ~ choices | select | join(', ') ~ '.'
        ) %}
    {% endif %}
{% endmacro %}
