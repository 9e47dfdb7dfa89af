{# Each guard adds what it finds to run.problems. #}

{# `rows` is a FROM item with the key's aliases. Pass `found` where an earlier look already saw a bad key. #}
{% macro _guard_source_keys(run, rows, found=false) %}
    {% set keys = scd._bad_keys(run.history.key, rows, [scd._time_part()] if run.observed_at else []) %}
    {% if keys or found %}
        {% do run.problems.append(
            'The source has null or repeated keys: ' ~ (keys or 'gone again by now') ~ '. '
            ~ ('Among different rows scd_dedupe_by must find one winner: add a column to it.' if run.ranking
            else "Fix the source or the snapshot's query, add columns to unique_key, or choose among repeats with scd_dedupe_by.")
        ) %}
    {% endif %}
{% endmacro %}


{% macro _guard_open_keys(run) %}
    {% set rows = scd._history_rows(run.history, where=scd._is_open(run.before), before=run.before) %}
    {% set keys = scd._bad_keys(run.history.key, scd._key_suspects('(' ~ rows ~ ') as scd_open', run.clock.open)) %}
    {% if keys %}
        {% do run.problems.append(scd._damaged(run, 'null keys, or keys with more than one open version: ' ~ keys)) %}
    {% endif %}
{% endmacro %}


{% macro _damaged(run, finding) %}
    {{ return(
        'The history already has ' ~ finding ~ ". Mend it with `dbt run-operation scd.repair --args '{snapshot: "
        ~ run.settings.name ~ "}'`, or undo the change if unique_key has changed."
    ) }}
{% endmacro %}


{% macro _guard_deletes(run, absent, open, subject='The run') %}
    {% if scd._guards_losses(run) and absent > 0 and (absent == open or scd._is_mass(run, absent, open)) %}
        {% do run.problems.append(
            subject ~ ' would delete ' ~ absent ~ ' of ' ~ open ~ ' open keys' ~ (' in scope' if run.scope else '')
            ~ '. Check that the source is complete. ' ~ scd._how_to_allow(run)
        ) %}
    {% endif %}
{% endmacro %}


{% macro _guard_blanks(run, column, blanked, open) %}
    {% if scd._guards_losses(run) and scd._is_mass(run, blanked, open) %}
        {% do run.problems.append(
            'The run would overwrite the type 1 column ' ~ column.name ~ ' with null for ' ~ blanked ~ ' of ' ~ open
            ~ ' open keys. Check that the source still fills it. ' ~ scd._how_to_allow(run)
        ) %}
    {% endif %}
{% endmacro %}


{% macro _guards_losses(run) %}
    {{ return(run.settings.max_delete_fraction < 1 and not run.settings.allow_mass_delete) }}
{% endmacro %}


{% macro _is_mass(run, lost, open) %}
    {{ return(lost >= 10 and lost / ([open, 1] | max) > run.settings.max_delete_fraction) }}
{% endmacro %}


{% macro _how_to_allow(run) %}
    {{ return(
        "If this is meant, run once with --vars '{scd_allow_mass_delete: [" ~ run.settings.name ~ "]}',"
        ~ ' or raise scd_max_delete_fraction.'
    ) }}
{% endmacro %}


{% macro _open_versions(run) %}
    {% set before = run.before %}
    {{ return(run.clock.open_rows if not before.is_deleted else scd._count_rows(
        before.relation ~ ' where ' ~ scd._is_open(before) ~ ' and ' ~ scd._is_version(before)
    )) }}
{% endmacro %}
