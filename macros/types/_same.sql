{# True when two values are exactly equal. Null equals null. #}
{% macro _same(left, right, type) %}
    {{ return('(' ~ scd._comparable(left, type) ~ ' ' ~ scd._dialect().equals ~ ' ' ~ scd._comparable(right, type) ~ ')') }}
{% endmacro %}


{# True when the rows named `left` and `right` agree in every field. #}
{% macro _same_fields(fields, left, right, left_attribute='alias', right_attribute='alias') %}
    {% set equals = scd._dialect().equals %}
    {% set rights = scd._comparables(fields, right ~ '.', right_attribute) %}
    {% set tests = [] %}
    {% for form in scd._comparables(fields, left ~ '.', left_attribute) %}
        {% do tests.append('(' ~ form ~ ' ' ~ equals ~ ' ' ~ rights[loop.index0] ~ ')') %}
    {% endfor %}
    {{ return(scd._all_of(tests)) }}
{% endmacro %}


{# In groups, as a flat chain of a thousand tests overflows the parsers' stacks. #}
{% macro _all_of(tests) %}
    {% set groups = [] %}
    {% for group in tests | batch(32) %}
        {% do groups.append('(' ~ group | join('\n        and ') ~ ')') %}
    {% endfor %}
    {{ return('(' ~ groups | join(' and ') ~ ')' if groups | length > 1 else groups[0] if groups else 'true') }}
{% endmacro %}
