{# True when a row agrees in every field with the one before it in the named `window`. #}
{% macro _same_as_previous(fields, window, prefix='') %}
    {% set equals, tests, groups = scd._dialect().equals, [], [] %}
    {% for form in scd._comparables(fields, prefix) %}
        {% do tests.append('(' ~ form ~ ' ' ~ equals ~ ' lag(' ~ form ~ ') over ' ~ window ~ ')') %}
    {% endfor %}
    {# A flat chain of a thousand tests overflows the parsers' stacks. #}
    {% for group in tests | batch(32) %}
        {% do groups.append('(' ~ group | join('\n            and ') ~ ')') %}
    {% endfor %}
    {{ return('(' ~ groups | join(' and ') ~ ')') }}
{% endmacro %}
