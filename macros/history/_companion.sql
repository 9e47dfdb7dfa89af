{# A table named after a snapshot, such as users__scd_state. #}
{% macro _companion(relation, purpose) %}
    {# Every purpose shares one stem, so that a prefix finds them all. #}
    {% set room = scd._dialect().max_name - 24 %}
    {% set name = relation.identifier %}
    {% set stem = name if name | length <= room else name[:room - 9] ~ '_' ~ local_md5(name)[:8] %}
    {{ return(api.Relation.create(
        database=relation.database, schema=relation.schema, identifier=stem ~ '__scd_' ~ purpose, type='table'
    )) }}
{% endmacro %}
