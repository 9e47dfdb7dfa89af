{# The primitives of the current adapter, as a dict. docs/architecture.md says what each must do. #}
{% macro _dialect() %}
    {{ return(adapter.dispatch('dialect', 'scd')()) }}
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
