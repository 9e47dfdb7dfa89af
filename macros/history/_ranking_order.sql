{# The `order by` terms for fields that each have a direction. Values sort exactly, and nulls lose. #}
{% macro _ranking_order(ranking) %}
    {% set terms = [] %}
    {% for form in scd._comparables(ranking) %}
        {% do terms.extend(['(' ~ form ~ ') is null', form ~ ' ' ~ ranking[loop.index0].direction]) %}
    {% endfor %}
    {{ return(terms) }}
{% endmacro %}
