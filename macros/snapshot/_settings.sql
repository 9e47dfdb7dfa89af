{# A snapshot's config and the run's variables, checked as far as they can be without the database. #}
{% macro _settings(node) %}
    {% set node_config, problems = node.config, [] %}
    {% set layout = scd._layout(node_config) %}
    {% set settings = dict(scd._options(node_config, problems), name=node.name, layout=layout, updated_at=node_config.get('updated_at')) %}
    {% do settings.update(scd._run_variables(node, problems)) %}

    {% set strategy = {'scd.check': scd.snapshot_check_strategy, 'scd.timestamp': scd.snapshot_timestamp_strategy}.get(node_config.strategy) %}
    {% if strategy %}
        {% do settings.update({'change': strategy(node, none, none, node_config, none, problems)}) %}
    {% else %}
        {% do problems.append("There is no strategy '" ~ node_config.strategy ~ "'. Use scd.check or scd.timestamp.") %}
    {% endif %}

    {% set dated = 'scd_extract_time' if settings.extract_time else 'scd_event_time' if settings.event_time else none %}
    {% do settings.update({'dated': dated}) %}
    {% set names = layout.names.values() | select | map('lower') | list %}
    {% for is_wrong, problem in [
        (not layout.unique_key,
            'unique_key is missing. Name the column or columns that identify a row.'),
        (layout.hard_deletes not in ['ignore', 'invalidate', 'new_record'],
            "hard_deletes is '" ~ layout.hard_deletes ~ "'. Use ignore, invalidate or new_record."),
        (node_config.get('hard_deletes') and node_config.get('invalidate_hard_deletes') is not none,
            'hard_deletes and invalidate_hard_deletes are both set. Keep hard_deletes alone.'),
        (modules.re.findall('(?i)\\b(now|today|curdate|getdate|sysdate|localtime\\w*|\\w*(current|utc)_(date|time\\w*))\\b', layout.sentinel | string),
            'dbt_valid_to_current is ' ~ layout.sentinel ~ ', which moves, so the next run would find no open row. Give a fixed time, such as 9999-12-31.'),
        (names | unique | list != names,
            'Two of the meta columns have one name: ' ~ names | join(', ') ~ '. Change snapshot_meta_column_names or scd_surrogate_key.'),
        (settings.extract_time and settings.event_time,
            'scd_extract_time and scd_event_time are both set. Keep the first for full extracts, the second for a change log.'),
        (dated and settings.updated_at,
            dated ~ ' and updated_at would both date the versions. Remove updated_at, and use scd.check.'),
        (settings.delete_scope and (settings.event_time or layout.hard_deletes == 'ignore'),
            'scd_delete_scope limits which absent keys are deleted, but with '
            ~ ('scd_event_time none are. Remove one of the two.' if settings.event_time
            else 'hard_deletes: ignore none are. Remove it, or set hard_deletes: invalidate.'))
    ] if is_wrong %}
        {% do problems.append(problem) %}
    {% endfor %}
    {% for name in node_config.get('snapshot_meta_column_names') or {} if name[4:] not in layout.names %}
        {% do problems.append("snapshot_meta_column_names has '" ~ name ~ "'. Its keys are dbt's names, such as dbt_valid_from.") %}
    {% endfor %}

    {% do scd._refuse('Snapshot ' ~ node.name, problems) %}
    {{ return(settings) }}
{% endmacro %}
