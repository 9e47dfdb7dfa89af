{% materialization snapshot, adapter='duckdb' %}
    {{ return(scd.materialize_snapshot()) }}
{% endmaterialization %}
