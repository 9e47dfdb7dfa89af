{#
    The narrowest type that holds every value of both exactly, or none. It is `stored` itself wherever that will do.
    With `shared_fields`, structs keep only the fields that the source still has: the part that is compared.
#}
{% macro _widen(stored, source, shared_fields=false) %}
    {% if stored.sql == source.sql or source.kind == 'null' %}
        {{ return(stored) }}
    {% elif stored.kind == 'null' %}
        {{ return(source) }}
    {% endif %}

    {% set kinds = [stored.kind, source.kind] %}
    {% if not kinds | reject('in', ['boolean', 'integer', 'decimal', 'float']) | list %}
        {% set wide = scd._widen_numbers(stored, source) %}
    {% elif not kinds | reject('in', ['date', 'timestamp', 'instant']) | list or kinds == ['time', 'time'] %}
        {% set wide = scd._widen_times(stored, source) %}
    {% elif stored.kind in ['list', 'map', 'struct'] and stored.kind == source.kind %}
        {% set wide = scd._widen_nested(stored, source, shared_fields) %}
    {% else %}
        {% set wide = scd._widen_strings(stored, source) %}
    {% endif %}

    {% if wide is none or wide.sql is defined %}
        {{ return(wide) }}
    {% endif %}
    {% set dialect = scd._dialect() %}
    {% set spelling = dialect.type_sql(wide) %}
    {{ return(dialect.parse_type(spelling) if spelling else none) }}
{% endmacro %}


{% macro _widen_numbers(stored, source) %}
    {% set both = [stored, source] %}
    {% set kinds = both | map(attribute='kind') | list %}
    {% if 'float' in kinds %}
        {# Most decimal fractions have no exact float. #}
        {% if 'decimal' in kinds and (stored.scale or source.scale) %}
            {{ return(none) }}
        {% endif %}
        {% set bits = both | map(attribute='bits') | max %}
        {% if stored.kind == 'float' and source.kind != 'float' and stored.bits == bits and not stored.rounds %}
            {{ return(stored) }}
        {% endif %}
        {{ return({'kind': 'float'} if bits <= 53 else none) }}
    {% endif %}

    {% set signed = stored.signed or source.signed %}
    {% if 'decimal' not in kinds %}
        {% for type in both + scd._dialect().integer_types() %}
            {% if type.kind == 'integer' and type.bits >= stored.bits and type.bits >= source.bits and (type.signed or not signed) %}
                {{ return(type) }}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% set digits, scale = both | map(attribute='digits') | max, both | map(attribute='scale') | max %}
    {% if stored.kind == 'decimal' and [stored.digits, stored.scale, stored.signed] == [digits, scale, signed] %}
        {{ return(stored) }}
    {% endif %}
    {{ return({'kind': 'decimal', 'digits': digits, 'scale': scale}) }}
{% endmacro %}


{% macro _widen_times(stored, source) %}
    {% set kinds = [stored.kind, source.kind] %}
    {% set kind = stored.kind if stored.kind == source.kind
        else scd._dialect().mixed_time_kind if 'instant' in kinds else 'timestamp' %}
    {% set precision = [stored.precision, source.precision] | max %}
    {{ return(stored if [stored.kind, stored.precision] == [kind, precision] else {'kind': kind, 'precision': precision}) }}
{% endmacro %}


{% macro _widen_strings(stored, source) %}
    {% set both = [stored, source] %}
    {% set strings = both | selectattr('kind', 'in', ['text', 'enum']) | list %}
    {% if [stored.kind, source.kind] == ['binary', 'binary'] %}
        {% set kind = 'binary' %}
    {% elif strings and stored.length is defined and source.length is defined and 'binary' not in [stored.kind, source.kind] %}
        {# A type has a length if its text form loses nothing. #}
        {% set kind = 'text' %}
    {% else %}
        {{ return(none) }}
    {% endif %}

    {% set charsets = strings | map(attribute='charset') | select | unique | list %}
    {% set length = both | map(attribute='length') | max %}
    {% set same_unit = stored.large and source.large and charsets | length < 2 %}
    {% set room = stored.length if same_unit or stored.room is not defined else stored.room %}
    {% if stored.kind == kind and not stored.padded and room >= source.length and (stored.unicode or charsets | length < 2) %}
        {{ return(stored) }}
    {% endif %}
    {% set lender = (strings | selectattr('unicode') | list if charsets | length > 1 else strings) + [{}] %}
    {{ return({'kind': kind, 'length': length, 'large': stored.large or source.large, 'collation': lender[0].collation}) }}
{% endmacro %}


{% macro _widen_nested(stored, source, shared_fields) %}
    {% set fields = [] %}
    {% for field in stored.fields %}
        {% set match = scd._find_column(source.fields, field.name) %}
        {% set type = scd._widen(field.type, match.type, shared_fields) if match else field.type %}
        {% if type is none %}
            {{ return(none) }}
        {% elif match or not shared_fields %}
            {% do fields.append({'name': field.name, 'type': type}) %}
        {% endif %}
    {% endfor %}
    {% for field in source.fields if not scd._find_column(stored.fields, field.name) %}
        {% do fields.append(field) %}
    {% endfor %}
    {# An array of fixed size, spelled with its size, must become a list. #}
    {% set unchanged = fields == stored.fields and not modules.re.findall('\\d\\]$', stored.sql) %}
    {{ return(stored if unchanged else {'kind': stored.kind, 'fields': fields}) }}
{% endmacro %}
