{# Builds a new history out of sight from `values`, as _new_row gives them, and returns the table to check and publish. #}
{% macro _draft_history(session, history, ctes, values, rows) %}
    {% set query -%}
{{ 'with ' ~ ctes ~ '\n\n' if ctes }}select
    {%- for column, value in values.items() %}
    {{ value }} as {{ column }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ rows }}
    {%- endset %}
    {{ return(scd._dialect().draft(session, history, query)) }}
{% endmacro %}
