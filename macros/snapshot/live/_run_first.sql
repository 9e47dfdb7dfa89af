{# The first run on a live source: one pass that writes every row, and a key check on what was written. #}
{% macro _run_first(run) %}
    {% set dialect, history = scd._dialect(), run.history %}
    {% set start = scd._new_start(run, 'scd_incoming.scd_time') %}
    {% set number = 'cast(row_number() over (order by ' ~ scd._key_order(history.key) ~ ') as ' ~ dialect.number_cast ~ ')' %}

    {% set rows = 'scd_source as scd_incoming' %}
    {% if run.settings.deleted_when %}
        {# A deleted row with a bad key stays, for the check to find. #}
        {% set rows -%}
            (
                select scd_source.*, count(*) over (partition by {{ scd._key_group(history.key) }}) as scd_repeats from scd_source
            ) as scd_incoming
            where not scd_deleted or scd_repeats > 1 or {{ scd._key_is_null(history.key) }}
        {%- endset %}
    {% endif %}
    {% set values = scd._new_row(history, start, number=number) %}
    {% set draft = scd._draft_history(run.session, history, 'scd_source as (\n' ~ scd._source_sql(run, reads_once=true) ~ '\n)', values, rows) %}

    {% set range_items = ', ' ~ scd._key_range_items(history.key) if dialect.has_repeats and scd._is_integer_key(history.key) else '' %}
    {% set counted = scd._query('select' ~ dialect.scan_hint ~ ' count(*) as scd_rows' ~ range_items ~ ' from ' ~ draft ~ ' as scd_stored')[0] %}
    {% set keys = '(select ' ~ scd._aliased(history.key) | join(', ') ~ ' from ' ~ draft ~ ') as scd_draft' %}
    {% do scd._guard_source_keys(run, scd._key_suspects(keys, counted)) %}
    {% do scd._stop_on_problems(run) %}
    {% if not run.settings.dry_run %}
        {% do scd._start_side_tables(run) %}
        {% do dialect.publish(run.session, history, draft) %}
    {% endif %}
    {{ return(scd._counts(run, new=counted['scd_rows'] | int)) }}
{% endmacro %}


{# When a key's next row starts, given its updated_at and its last boundary `since`. #}
{% macro _new_start(run, updated_at, since=none) %}
    {% set dialect = scd._dialect() %}
    {% set now = dialect.time_literal(run.clock.time) %}
    {% if not run.updated_at %}
        {{ return(now) }}
    {% endif %}
    {% set dawn = dialect.time_literal('0001-01-01 00:00:00') %}
    {% set start -%}
        case
            when {{ updated_at }} > {{ 'coalesce(' ~ since ~ ', ' ~ dawn ~ ')' if since else dawn }} and {{ updated_at }} <= {{ now }} then {{ updated_at }}
            {%- if since %}
            when {{ since }} >= {{ now }} then {{ dialect.add_time(since, 1, 'microsecond') }}
            {%- endif %}
            else {{ now }}
        end
    {%- endset %}
    {{ return(start) }}
{% endmacro %}
