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


{# The purposes of the companions that exist now, whatever dbt's cache says. #}
{% macro _companion_purposes(relation) %}
    {% set prefix, purposes = scd._companion(relation, '').identifier | lower, [] %}
    {% for name in scd._dialect().list_companions(relation) | map('lower') if name.startswith(prefix) %}
        {% do purposes.append(name[prefix | length:]) %}
    {% endfor %}
    {{ return(purposes | sort | list) }}
{% endmacro %}
