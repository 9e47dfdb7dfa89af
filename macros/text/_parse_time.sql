{# An ISO date or time, with or without an offset, as UTC text in the form of the dialects' time_text. None if it is not one. #}
{% macro _parse_time(value) %}
    {% set found = modules.re.findall(
        '^(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,6})0*)?)?)? ?(?:Z|UTC|([+-])(\\d\\d):?(\\d\\d)?)?$',
        value | string | trim
    ) %}
    {% if not found %}
        {{ return(none) }}
    {% endif %}
    {% set parts = [] %}
    {% for part in found[0] %}
        {% do parts.append((part or '').lstrip('0') | int if part and part.strip('0+-') else 0) %}
    {% endfor %}
    {% set year, month, day, hour, minute, second = parts[:6] %}
    {% set leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) %}
    {% set days = [0, 31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31] %}
    {% if year < 1 or month > 12 or day < 1 or day > days[month] or hour > 23 or minute > 59 or second > 59 %}
        {{ return(none) }}
    {% endif %}
    {% set offset = (parts[8] * 60 + parts[9]) * (-1 if found[0][7] == '-' else 1) %}
    {% set time = modules.datetime.datetime(year, month, day, hour, minute, second) - modules.datetime.timedelta(minutes=offset) %}
    {{ return(('000' ~ time.year)[-4:] ~ time.strftime('-%m-%d %H:%M:%S.') ~ ((found[0][6] or '') ~ '000000')[:6]) }}
{% endmacro %}


{# How many microseconds a zone such as UTC or +02:00 is ahead. None for any other zone. #}
{% macro _fixed_offset(zone) %}
    {% for sign, hours, minutes in modules.re.findall('^([-+])([01]\\d):([0-5]\\d)$', '+00:00' if zone == 'UTC' else zone | string) %}
        {{ return((hours | float * 60 + minutes | float) | int * (60000000 if sign == '+' else -60000000)) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
