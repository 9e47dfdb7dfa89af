{# The primitives of the current adapter, as a dict. docs/architecture.md says what each must do. #}
{% macro _dialect() %}
    {# A run asks some fifty times. In dbt 1 that is slow, and `context` holds the variables of one node. #}
    {% if scd_dialect is defined %}
        {{ return(scd_dialect) }}
    {% endif %}
    {% set dialect = adapter.dispatch('dialect', 'scd')() %}
    {% do context.update({'scd_dialect': dialect}) if not scd._is_dbt_v2() %}
    {{ return(dialect) }}
{% endmacro %}


{% macro default__dialect() %}
    {% do scd._fail(
        "The adapter '" ~ adapter.type() ~ "' is not supported. Use a duckdb, mysql or databricks target,"
        ~ " or one of dbt's own strategies. Nothing was written."
    ) %}
{% endmacro %}


{# The primitives of the server that a federated source lives on. #}
{% macro _remote_dialect() %}
    {{ return(scd.mysql__dialect()) }}
{% endmacro %}
