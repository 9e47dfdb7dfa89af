{% macro scd_type_6(model, primary_key=none, columns=none, previous=false, on_delete='row', incremental=true, layout=none) %}
    {% do scd._check_choice('scd.scd_type_6', 'previous', previous, [true, false]) %}
    {% do scd._check_choice('scd.scd_type_6', 'on_delete', on_delete, ['row', 'last', 'null']) %}
    {% if not execute %}
        {% do scd._add_refresh_hook() if incremental %}
        {{ return('select 1') }}
    {% endif %}

    {% set history = scd._history('scd.scd_type_6', model, primary_key, layout) %}
    {% set view = {
        'history': history,
        'columns': scd._chosen_columns(history, columns),
        'meta': scd._meta_fields(history, ['scd_id', 'updated_at', 'valid_from', 'valid_to']),
        'previous': previous,
        'on_delete': on_delete
    } %}
    {% if incremental and scd._this_node().config.materialized == 'incremental' %}
        {{ return(scd._type_6_increment_sql(view)) }}
    {% endif %}
    {{ return(scd._type_6_sql(view, scd._read_versions(history, view.columns + view.meta))) }}
{% endmacro %}
