{# A _write to the stored rows that match a condition on scd_history. #}
{% macro _write_where(session, history, delete=none, update=none, assign={}) %}
    {% do scd._write(
        session, dict(history, key=[]), '(select 1 as scd_one)', match='((' ~ [delete, update] | select | join(') or (') ~ '))',
        delete=delete, update=update, assign=assign
    ) %}
{% endmacro %}


{#
    Deletes the stored rows that share their key, and with `by_start` their scd_from, with one of `rows`, a FROM item.
    Then it adds `values` for those of `rows` for which `insert` holds.
#}
{% macro _replace_rows(session, history, rows, values, insert='true', by_start=false) %}
    {% set within = history.key + ([dict(scd._time_part(), alias='scd_from')] if by_start else []) %}
    {# One row stands for each match. DuckDB 1.5 fails on row_number() = 1 here. #}
    {% set led -%}
        (
            select scd_given.*, lag(1) over (partition by {{ scd._key_group(within) }} order by scd_from) is null as scd_leads
            from {{ rows }} as scd_given
        )
    {%- endset %}
    {% set match = ['scd_incoming.scd_leads', scd._same_key(history.key, 'scd_history', 'scd_incoming', 'sql', null_matches=true)] %}
    {% if by_start %}
        {% do match.append(scd._same(scd._start_time(history, 'scd_history.'), 'scd_incoming.scd_from', scd._dialect().time_type)) %}
    {% endif %}
    {% do scd._write(session, history, led, match=match | join(' and '), delete='true', insert=insert, values=values) %}
{% endmacro %}


{# What `column` must hold for the UTC time `time`. dbt's own tables may keep times as text or as dates. #}
{% macro _stored_time(time, column) %}
    {% set dialect, type = scd._dialect(), column.type %}
    {% if type.kind == 'text' or type.is_text %}
        {% set text = dialect.time_text(dialect.from_time(time, type) if type.is_text else time) %}
        {{ return('left(replace(' ~ text ~ ", '.000000', ''), " ~ [type.length, 26] | min ~ ')') }}
    {% endif %}
    {{ return('cast(' ~ dialect.from_time(time, type) ~ ' as date)' if type.kind == 'date' else dialect.from_time(time, type)) }}
{% endmacro %}


{# After rows go in that no run has seen, the next run must bring their type 0 and type 1 columns in line. #}
{% macro _unsettle(session, facts) %}
    {% for fact in facts if scd._state(session).exists %}
        {% do scd._remember(session, fact, []) %}
    {% endfor %}
{% endmacro %}
