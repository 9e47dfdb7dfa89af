{#
    The side table <snapshot>__scd_observations, as a history, or none if there is none. It has the snapshot's columns.
    A row is what a dated source said of a key at valid_from; is_deleted says that the key was gone, and from then
    until valid_to nothing else was known of it.
#}
{% macro _observations(relation, layout, problems) %}
    {% set table = scd._dialect().find(scd._companion(relation, 'observations')) %}
    {% if table is none %}
        {{ return(none) }}
    {% endif %}
    {% set names = dict(layout.names, surrogate_key=none) %}
    {{ return(scd._describe_history(table, dict(layout, names=names, sentinel=none), scd._table_columns(table), problems)) }}
{% endmacro %}
