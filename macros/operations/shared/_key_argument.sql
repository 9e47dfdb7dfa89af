{#
    The argument `key` as a list of keys, each a list with a text or none for each part. Values are checked against
    the part's type here, as an engine would round them, or print them in its error. No problem repeats a value.
#}
{% macro _key_argument(history, key, problems) %}
    {% set names = [] %}
    {% for part in history.key %}
        {% do names.append(part.name or part.sql[1:-1]) %}
    {% endfor %}
    {% set example = '{' ~ names | join(': ..., ') ~ ': ...}' %}
    {% if not scd._as_list(key) %}
        {% do problems.append('`key` is missing. Write key: ' ~ example ~ '.') %}
    {% endif %}

    {% set keys, spellings = [], names | map('lower') | list %}
    {% for entry in scd._as_list(key) %}
        {% set given = {} %}
        {% for name, value in (entry if entry is mapping else {names[0]: entry}).items() %}
            {% do given.update({(name | string | lower if name | string | lower in spellings else scd._unquote(name) | lower): value}) %}
        {% endfor %}
        {% if given.keys() | sort != spellings | sort or (entry is mapping and entry | length != names | length) %}
            {% do problems.append("`key` must name each part of the snapshot's key and nothing else. Write key: " ~ example ~ '.') %}
        {% else %}
            {% set texts = [] %}
            {% for part in history.key %}
                {% do texts.append(scd._key_part_text(names[loop.index0], given[spellings[loop.index0]], part.type, problems)) %}
            {% endfor %}
            {% do keys.append(texts) %}
        {% endif %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}


{% macro _key_part_text(name, value, type, problems) %}
    {% if value is none %}
        {{ return(none) }}
    {% endif %}
    {% set text, time = value | string, scd._parse_time(value) if type.kind in ['date', 'timestamp', 'instant'] else none %}
    {% if type.kind in ['integer', 'decimal', 'boolean'] %}
        {% set text = {'true': '1', 'false': '0'}.get(text | lower, text) if type.bits <= 8 else text %}
        {% set pattern = '[01]' if type.bits == 1 else '-?\\d{1,' ~ (38 - type.scale) ~ '}(?:\\.\\d{0,' ~ type.scale ~ '}0*)?' %}
        {% set wanted = 'a number that its type holds' if not modules.re.findall('^' ~ pattern ~ '$', text) else none %}
    {% elif type.kind in ['date', 'timestamp', 'instant'] %}
        {% set wanted = 'a date' if type.kind == 'date' and (time or '')[11:] != '00:00:00.000000' else 'a UTC time' if not time else none %}
        {% set text = (time or '')[:10] if type.kind == 'date' else time %}
    {% else %}
        {% set pattern, form = {
            'binary': ['(?:[0-9a-f]{2})*', 'its bytes in hex, in quotes'],
            'uuid': ['[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}', 'a UUID'],
            'float': ['-?\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?', 'a number']
        }.get(type.kind, ['.*', 'text in quotes, as YAML reads 010 as 8 and no as false']) %}
        {% set wanted = form if (value is not string and type.kind != 'float') or not modules.re.findall('(?is)^' ~ pattern ~ '$', text) else none %}
    {% endif %}
    {% if wanted %}
        {% do problems.append('In `key`, ' ~ name ~ ' is of type ' ~ type.sql ~ '. Give it ' ~ wanted ~ '.') %}
    {% endif %}
    {{ return(text) }}
{% endmacro %}


{# A select of the keys in `rows`, a FROM item that has those texts under the key's aliases, in a form that compares with stored ones. #}
{% macro _typed_keys_sql(history, rows) %}
    {% set dialect, items = scd._dialect(), [] %}
    {% for part in history.key %}
        {% set type = part.type %}
        {% if type.kind in ['integer', 'decimal', 'boolean'] %}
            {% set value = 'cast(' ~ part.alias ~ ' as decimal(38, ' ~ type.scale ~ '))' %}
            {% set value = dialect.cast(value, {'kind': 'decimal'}, type) if type.kind == 'boolean' else value %}
        {% elif type.kind in ['timestamp', 'instant'] %}
            {% set value = dialect.from_time(dialect.as_time(part.alias, dialect.text_type), type) %}
        {% elif type.kind == 'date' %}
            {% set value = 'cast(' ~ part.alias ~ ' as date)' %}
        {% elif type.kind == 'binary' %}
            {% set value = 'unhex(' ~ part.alias ~ ')' %}
        {% else %}
            {% set value = dialect.cast(part.alias, dialect.text_type, dict(type, kind='text') if type.kind == 'enum' else type) %}
        {% endif %}
        {% do items.append(value ~ ' as ' ~ part.alias) %}
    {% endfor %}
    {{ return('select ' ~ items | join(', ') ~ ' from ' ~ rows) }}
{% endmacro %}
