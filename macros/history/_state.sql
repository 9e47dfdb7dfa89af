{#
    The side table <snapshot>__scd_state holds small facts: (scd_fact, scd_value, scd_time).
    docs/architecture.md lists them.
#}
{% macro _state(session) %}
    {% if session.state is not defined %}
        {% set relation = scd._companion(session.relation, 'state') %}
        {% set exists = 'state' in session.purposes if session.purposes is defined else scd._dialect().find(relation) is not none %}
        {% do session.update({'state': {'relation': relation, 'exists': exists}}) %}
    {% endif %}
    {{ return(session.state) }}
{% endmacro %}


{# Call before any write: on some engines it commits. #}
{% macro _ensure_state(session) %}
    {% set dialect, state = scd._dialect(), scd._state(session) %}
    {% if not state.exists %}
        {% do dialect.create(session, state.relation, [
            {'sql': 'scd_fact', 'type': dialect.id_type},
            {'sql': 'scd_value', 'type': dialect.text_type},
            {'sql': 'scd_time', 'type': dialect.time_type}
        ]) %}
        {% do state.update({'exists': true}) %}
    {% endif %}
{% endmacro %}


{% macro _recall(session, fact) %}
    {% set state = scd._state(session) %}
    {% set values = [] %}
    {% for row in (scd._query('select scd_value from ' ~ state.relation ~ " where scd_fact = '" ~ fact ~ "'") if state.exists else []) %}
        {% do values.append(row[0]) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# Makes `values` the values of a fact. New ones go in first, so that a kill in between forgets nothing. #}
{% macro _remember(session, fact, values) %}
    {% set dialect, table = scd._dialect(), scd._state(session).relation %}
    {% set known = scd._recall(session, fact) %}
    {% for value in values if value not in known %}
        {% do scd._execute(session, 'insert into ' ~ table ~ " values ('" ~ fact ~ "', " ~ dialect.literal(value) ~ ', null)') %}
    {% endfor %}
    {% for value in known if value not in values %}
        {% do scd._execute(session, 'delete from ' ~ table ~ " where scd_fact = '" ~ fact ~ "' and scd_value = " ~ dialect.literal(value)) %}
    {% endfor %}
{% endmacro %}


{# The highest surrogate key ever issued. #}
{% macro _highest_number(session, history) %}
    {% set stored = scd._query('select coalesce(max(' ~ history.surrogate_key.sql ~ '), 0) as scd_highest from ' ~ history.relation)[0][0] %}
    {{ return(([stored, 0] + scd._recall(session, 'highest_number')) | map('int') | max) }}
{% endmacro %}


{# Call before removing versions, and after _ensure_state, so that their surrogate keys are never issued again. #}
{% macro _retire_numbers(session, history) %}
    {% if history.surrogate_key %}
        {% do scd._remember(session, 'highest_number', [scd._highest_number(session, history) | string]) %}
    {% endif %}
{% endmacro %}
