{# Under --defer, dbt knows where the other environment keeps this history. #}
{% macro _check_environment(run) %}
    {% set theirs, ours = model.defer_relation, run.session.relation %}
    {% if not scd._is_deferred_to_itself(model) %}
        {% if not run.before %}
            {% do log(
                'scd: ' ~ run.settings.name ~ ': --defer copies no history, so a new one starts in ' ~ ours ~ ' without the versions in '
                ~ theirs.relation_name ~ '. To build on those, drop it and run `dbt clone` first.', info=true
            ) %}
        {% endif %}
        {{ return(none) }}
    {% endif %}

    {# A production job may defer to its own last run. Then its models stay where they were, too. #}
    {% set stays = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.get('defer_relation') %}
        {% do stays.append(scd._is_deferred_to_itself(node)) %}
    {% endfor %}
    {% if stays and true not in stays and not run.settings.dry_run %}
        {% do run.problems.append(
            ours ~ " is the history of the environment that this run defers to, although this target's models are elsewhere."
            ~ ' target_schema gives every target the same table: set `schema` instead, or make it depend on the target.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro _is_deferred_to_itself(node) %}
    {% set theirs = node.defer_relation %}
    {{ return([theirs.database, theirs.schema, theirs.alias] == [node.database, node.schema, node.alias]) }}
{% endmacro %}
