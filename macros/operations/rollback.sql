{% macro rollback(snapshot=none, to=none, valid_time=false, apply=false) %}
    {% set dialect, operation = scd._dialect(), scd._operation('rollback', snapshot, apply) %}
    {% set to = scd._utc_argument('to', to, operation.problems) %}
    {% set unconfirmed = not scd._switch('valid_time', valid_time, operation.problems) and operation.dated_by %}
    {% set question = 'The source dates these versions (' ~ operation.dated_by ~ '), so a run after `to` may have written boundaries'
        ~ ' before it, and those stay. Add valid_time: true to confirm that `to` is a valid time, not the time of a run.' %}
    {% do operation.problems.extend([question] if unconfirmed and operation.apply else []) %}
    {% set history = scd._start(operation, locks=operation.apply) %}
    {% set session, observations, time = operation.session, operation.observations, dialect.time_literal(to) %}

    {% set later = scd._later_than(history, time, time) %}
    {% set counts = scd._query(
        'select count(*) as scd_rows, count(case when ' ~ later.start ~ ' then 1 end) as scd_removed from ' ~ later.rows
    )[0] | map('int') | list %}
    {# An observation's end says until when nothing else was seen of its key, which is now no further than `to`. #}
    {% set just_after = dialect.add_time(time, 1, 'microsecond') %}
    {% set seen_later = scd._later_than(observations, time, just_after) if observations else none %}
    {% set rows = {
        'history': later.rows,
        'observations': seen_later.rows if observations else none,
        'state': operation.state ~ ' as scd_history where scd_time > ' ~ time if operation.state else none
    } %}
    {% set remembered = {} %}
    {% for part in ['observations', 'state'] %}
        {% do remembered.update({part: scd._count_rows(rows[part]) if rows[part] else 0}) %}
        {% do rows.update({} if remembered[part] else {part: none}) %}
    {% endfor %}
    {% if not counts[0] and not rows.observations and not rows.state %}
        {% do scd._finish(operation, ['Nothing is later than ' ~ to ~ ' UTC.']) %}
        {{ return('') }}
    {% endif %}

    {% set lines = [
        ('Rolled' if operation.apply else 'Would roll') ~ ' back to ' ~ to ~ ' UTC: removed=' ~ counts[1] ~ ' reopened=' ~ (counts[0] - counts[1])
        ~ (' observations=' ~ remembered.observations if remembered.observations else '')
        ~ (' extracts=' ~ remembered.state if remembered.state else ''),
        'Type 1 overwrites cannot be undone' ~ (': ' ~ operation.options.type_1 | join(', ') ~ ' will keep the newest values.'
            if operation.options.type_1 else '.')
    ] + ([question] if unconfirmed else []) %}
    {% if operation.apply %}
        {% do lines.extend(scd._save(operation, rows, reached=time)) %}
        {# The history goes last: what is still remembered after a kill must be in it. #}
        {% if rows.state %}
            {% do scd._execute(session, 'delete from ' ~ operation.state ~ ' where scd_time > ' ~ time) %}
        {% endif %}
        {% if rows.observations %}
            {% do scd._write_where(session, observations, seen_later.start, seen_later.end, {observations.valid_to.sql: just_after}) %}
        {% endif %}
        {% if counts[0] %}
            {% do scd._write_where(session, history, later.start, later.end, {history.valid_to.sql: scd._open_end(history)}) %}
        {% endif %}
    {% endif %}
    {% do scd._finish(operation, lines, changes=true) %}
{% endmacro %}


{# Tests for a row of scd_history that starts after `last_start` or ends after `last_end`, and a FROM item of such rows. #}
{% macro _later_than(history, last_start, last_end) %}
    {% set start = scd._start_time(history, 'scd_history.') ~ ' > ' ~ last_start %}
    {% set end = scd._end_time(history, 'scd_history.') ~ ' > ' ~ last_end %}
    {{ return({'start': start, 'end': end, 'rows': history.relation ~ ' as scd_history where ' ~ start ~ ' or ' ~ end}) }}
{% endmacro %}
