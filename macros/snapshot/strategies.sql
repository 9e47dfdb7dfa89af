{#
    A strategy says what a change is: a difference in `columns`, a list or 'all'. The first five arguments are dbt's.
    Only materialize_snapshot passes `problems`, so without it dbt's own materialization is calling.
#}
{% macro snapshot_check_strategy(node, snapshotted_rel, current_rel, model_config, target_exists, problems=none) %}
    {% do scd._require_materialization(node, problems) %}
    {% set columns = scd._layout(model_config).check_cols %}
    {% if columns == [] %}
        {% do problems.append("check_cols is empty, so no change could be seen. List columns, or use 'all'.") %}
    {% endif %}
    {{ return({'setting': 'check_cols', 'columns': 'all' if columns is none else columns}) }}
{% endmacro %}


{% macro snapshot_timestamp_strategy(node, snapshotted_rel, current_rel, model_config, target_exists, problems=none) %}
    {% do scd._require_materialization(node, problems) %}
    {% if not model_config.get('updated_at') %}
        {% do problems.append('scd.timestamp needs updated_at. Name the column, or use scd.check.') %}
    {% endif %}
    {% if model_config.get('check_cols') %}
        {% do problems.append('scd.timestamp takes no check_cols. Remove them, or use scd.check.') %}
    {% endif %}
    {{ return({'setting': 'updated_at', 'columns': model_config.get('updated_at')}) }}
{% endmacro %}


{% macro _require_materialization(node, problems) %}
    {% if problems is none %}
        {% do scd._dialect() %}
        {# Split up, as dbt would take the whole tags for blocks of this file. #}
        {% set open, close = '{' ~ '% ', ' %' ~ '}' %}
        {% do scd._refuse('Snapshot ' ~ node.name, [
            'Its strategy, ' ~ node.config.strategy ~ ', needs these lines in a macro file of your project, such as macros/scd.sql:\n\n'
            ~ open ~ "materialization snapshot, adapter='" ~ adapter.type() ~ "'" ~ close ~ '\n'
            ~ '    {' ~ '{ return(scd.materialize_snapshot()) }' ~ '}\n'
            ~ open ~ 'endmaterialization' ~ close ~ '\n'
        ]) %}
    {% endif %}
{% endmacro %}
