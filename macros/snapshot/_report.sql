{% macro _report(run, counts) %}
    {% set name = run.settings.name %}
    {% set dropped = run.history.columns | rejectattr('source') | map(attribute='name') | list %}
    {% if dropped %}
        {% do log('scd: ' ~ name ~ ': the source no longer has ' ~ dropped | join(', ')
            ~ '. Stored values stay, and new versions hold null.', info=true) %}
    {% endif %}

    {% set parts = [] %}
    {% for label in ['new', 'changed', 'deleted', 'absent', 'unchanged'] if counts and label in counts %}
        {% do parts.append(label ~ '=' ~ counts[label]) %}
    {% endfor %}
    {% set line = parts | join(' ') if counts else 'left as it is: ' ~ run.settings.partial_source %}
    {% set written = counts.new + counts.changed + (counts.deleted or 0) if counts and not run.settings.dry_run else 0 %}
    {% do write(run.session.script | join(';\n\n') ~ ';\n') %}
    {% set message = line ~ (' (dry run)' if run.settings.dry_run else '') %}
    {% do store_raw_result('main', message=message, code='SUCCESS', rows_affected=written) %}
    {% if scd._is_dbt_v2() %}
        {# It shows no materialization's message. #}
        {% do log('scd: result of ' ~ name ~ ': ' ~ message, info=true) %}
    {% endif %}
{% endmacro %}


{# The counts that the result line shows. Where absence deletes nothing, it shows how many keys are absent. #}
{% macro _counts(run, new=0, changed=0, deleted=0, absent=0, unchanged=0) %}
    {% set ignores = run.settings.layout.hard_deletes == 'ignore' and not run.settings.event_time %}
    {% set counts = {'new': new, 'changed': changed, 'unchanged': unchanged} %}
    {% do counts.update({'absent': absent} if ignores else {}) %}
    {% do counts.update({'deleted': deleted} if not ignores or run.settings.deleted_when else {}) %}
    {{ return(counts) }}
{% endmacro %}
