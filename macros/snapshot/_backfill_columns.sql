{# Gives each stored version that has no surrogate key the next one, by start, then key. #}
{% macro _number_versions(session, history) %}
    {% set unnumbered = history.surrogate_key.sql ~ ' is null and ' ~ scd._is_version(history) %}
    {% if scd._has_rows(history.relation ~ ' where ' ~ unnumbered) %}
        {% set numbers -%}
            select
                {{ history.key | map(attribute='alias') | join(', ') }},
                scd_from,
                {{ scd._highest_number(session, history) }} + row_number() over (order by scd_from, {{ scd._key_order(history.key) }}) as scd_number
            from ({{ scd._history_rows(history, where=unnumbered) }}) as scd_versions
        {%- endset %}
        {% do scd._write(
            session, history, scd._scratch(session, 'numbers', numbers),
            match=scd._meets(history, 'scd_incoming.scd_from'),
            update=scd._is_version(history, 'scd_history.'), assign={history.surrogate_key.sql: 'scd_incoming.scd_number'}
        ) %}
    {% endif %}
{% endmacro %}


{# Copies each key's newest stored values of `columns` to all of its rows. #}
{% macro _spread_newest(session, history, columns) %}
    {% set newest -%}
        select {{ (history.key + columns) | map(attribute='alias') | join(', ') }}
        from (
            select
                scd_versions.*,
                row_number() over (partition by {{ scd._key_group(history.key) }} order by scd_from desc) as scd_place
            from ({{ scd._history_rows(history, where=scd._is_version(history)) }}) as scd_versions
        ) as scd_ranked
        where scd_place = 1
    {%- endset %}
    {% set assign = {} %}
    {% for column in columns %}
        {% do assign.update({column.sql: 'scd_incoming.' ~ column.alias}) %}
    {% endfor %}
    {% do scd._write(
        session, history, scd._scratch(session, 'newest', newest), match=scd._meets(history),
        update='not ' ~ scd._same_fields(columns, 'scd_history', 'scd_incoming', left_attribute='sql'), assign=assign
    ) %}
{% endmacro %}
