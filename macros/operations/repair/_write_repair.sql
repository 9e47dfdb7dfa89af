{# Saves every row of the suspect keys, and puts the mended ones in their place. #}
{% macro _write_repair(operation, suspects, mended, shift) %}
    {% set dialect, history = scd._dialect(), operation.history %}
    {% set on_key = scd._same_key(history.key, 'scd_suspects', 'scd_mended') %}
    {% set key = 'scd_suspects.' ~ history.key | map(attribute='alias') | join(', scd_suspects.') %}
    {% set saved -%}
        (
            select {{ key }}, max(coalesce(scd_mended.scd_end, scd_mended.scd_from)) as scd_reached
            from {{ suspects }} as scd_suspects
            left join {{ mended }} as scd_mended on {{ on_key }} and scd_mended.scd_is_head
            group by {{ scd._key_group(history.key, 'scd_suspects.') }}
        ) as scd_incoming
        inner join {{ history.relation }} as scd_history on {{ scd._same_key(history.key, 'scd_history', 'scd_incoming', 'sql', null_matches=true) }}
    {%- endset %}
    {% set rows -%}
        (
            select {{ key }}, scd_mended.{{ history.stored | map(attribute='alias') | join(', scd_mended.') }}, scd_from, scd_end, scd_needs_id
            from {{ suspects }} as scd_suspects
            left join {{ mended }} as scd_mended on {{ on_key }} and scd_mended.scd_is_head
        )
    {%- endset %}

    {% set values = {} %}
    {% for column in history.stored %}
        {% do values.update({column.sql: 'scd_incoming.' ~ column.alias}) %}
    {% endfor %}
    {% set id = scd._version_id(history.key, 'scd_incoming.scd_from', 'scd_incoming.') %}
    {% set end = scd._stored_time('scd_incoming.scd_end', history.valid_to) %}
    {% do values.update({
        history.scd_id.sql: 'case when scd_incoming.scd_needs_id then ' ~ id ~ ' else ' ~ values[history.scd_id.sql] ~ ' end',
        history.valid_from.sql: scd._stored_time('scd_incoming.scd_from', history.valid_from),
        history.valid_to.sql: 'coalesce(' ~ end ~ ', ' ~ scd._open_end(history) ~ ')' if history.sentinel else end
    }) %}
    {% if shift %}
        {% set stamp = dialect.as_time(values[history.updated_at.sql], history.updated_at.type) %}
        {% do values.update({history.updated_at.sql: scd._stored_time(shift.sql.replace('<scd_time>', stamp), history.updated_at)}) %}
    {% endif %}

    {% do scd._ensure_indexes(operation, history) %}
    {% set lines = scd._save(operation, {'history': saved}, reached='scd_incoming.scd_reached', label='shift' if shift else none) %}
    {% do scd._replace_rows(operation.session, history, rows, values, insert='scd_incoming.scd_from is not null') %}
    {{ return(lines) }}
{% endmacro %}
