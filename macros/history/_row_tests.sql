{# True for a row that has not ended. A tombstone may be open too. #}
{% macro _is_open(history, prefix='') %}
    {% set valid_to = prefix ~ history.valid_to.sql %}
    {% if not history.sentinel %}
        {{ return(valid_to ~ ' is null') }}
    {% endif %}
    {{ return('(' ~ valid_to ~ ' is null or ' ~ valid_to ~ ' = ' ~ scd._open_end(history) ~ ')') }}
{% endmacro %}


{# What valid_to holds in an open row. #}
{% macro _open_end(history) %}
    {% set type = history.valid_to.type %}
    {% if not history.sentinel %}
        {{ return('null') }}
    {% endif %}
    {{ return(scd._dialect().sentinel(history.sentinel, type) if type else '(' ~ history.sentinel ~ ')') }}
{% endmacro %}


{# True for a row that is not a tombstone. #}
{% macro _is_version(history, prefix='') %}
    {% if not history.is_deleted %}
        {{ return('true') }}
    {% endif %}
    {% set flag = prefix ~ history.is_deleted.sql %}
    {{ return('(' ~ flag ~ ' is null or ' ~ flag ~ ' <> ' ~ scd._deleted_flag(history, true) ~ ')') }}
{% endmacro %}


{% macro _deleted_flag(history, deleted) %}
    {% set type = history.is_deleted.type or scd._dialect().flag_type %}
    {% if type.kind == 'text' %}
        {{ return("'True'" if deleted else "'False'") }}
    {% endif %}
    {{ return('true' if deleted else 'false') }}
{% endmacro %}


{# A row's start, as a UTC time of the dialect's time_type. #}
{% macro _start_time(history, prefix='') %}
    {{ return(scd._dialect().as_time(prefix ~ history.valid_from.sql, history.valid_from.type)) }}
{% endmacro %}


{# A row's end in the same form; null while it is open. #}
{% macro _end_time(history, prefix='') %}
    {% set time = scd._dialect().as_time(prefix ~ history.valid_to.sql, history.valid_to.type) %}
    {{ return('case when not ' ~ scd._is_open(history, prefix) ~ ' then ' ~ time ~ ' end' if history.sentinel else time) }}
{% endmacro %}


{# What valid_to must hold for the UTC time `time`, where null means open. #}
{% macro _stored_end(history, time) %}
    {% set stored = scd._dialect().from_time(time, history.valid_to.type) %}
    {{ return('coalesce(' ~ stored ~ ', ' ~ scd._open_end(history) ~ ')' if history.sentinel else stored) }}
{% endmacro %}


{# Later than any end, so that an open end compares like the others. #}
{% macro _end_of_time() %}
    {{ return(scd._dialect().time_literal('9999-12-31 23:59:59.999999')) }}
{% endmacro %}
