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
    {% set materialized = scd._this_node().config.materialized %}
    {# A table takes every row, for which a scan beats the index that a view needs. #}
    {% set hint = scd._dialect().scan_hint if materialized in ['table', 'incremental'] else '' %}
    {% set whole = scd._type_6_sql(view, scd._read_versions(history, view.columns + view.meta, hint=hint)) %}
    {% if not incremental or materialized != 'incremental' %}
        {{ return(whole) }}
    {% endif %}
    {% do scd._check_incremental_config(view) %}
    {{ return(scd._type_6_increment_sql(view) if is_incremental() else whole) }}
{% endmacro %}
