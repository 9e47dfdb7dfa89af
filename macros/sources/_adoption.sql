{#
    A history that was fed by a plain select holds what the connector made of MySQL's values. In the run that first
    reads through scd.federated, an exact value that a plain select would have turned into the stored one is no
    change: the open version takes it in place.
#}

{# The comment by which a run knows scd.federated in its query, with what a plain select would have done. #}
{% macro _federated_mark(catalog, columns) %}
    {% set padded = [] %}
    {% for column in columns if column.type_name == 'char' %}
        {% do padded.append(scd._alias(0, column.name)) %}
    {% endfor %}
    {% set shifts = scd._zone_shifts(catalog) if 'timestamp' in columns | map(attribute='type_name') | list else [] %}
    {{ return('/* scd.federated shifts=' ~ shifts | join(',') ~ ' padded=' ~ padded | join(',') ~ ' */') }}
{% endmacro %}


{# By how many seconds the connection's time zone has been ahead of UTC, in winters and summers. #}
{% macro _zone_shifts(catalog) %}
    {% set shifts = [] %}
    {% for half_year in range(2, 136, 3) %}
        {% set seconds = half_year * 15778800 %}
        {% do shifts.append("select timestampdiff(second, '1970-01-01', from_unixtime(" ~ seconds ~ ')) - ' ~ seconds ~ ' as scd_shift') %}
    {% endfor %}
    {{ return(scd._query(scd._dialect().remote(catalog, shifts | join(' union '))) | map(attribute='scd_shift') | map('int') | sort) }}
{% endmacro %}


{# What the marks in the run's query say, or none if it has none or adopted them earlier. #}
{% macro _adoption(run) %}
    {% set marks = modules.re.findall('/\\* scd\\.federated shifts=(\\S*) padded=(\\S*) \\*/', run.query) %}
    {% if not marks or (scd._dialect().hides_loss and scd._recall(run.session, 'federated')) %}
        {{ return(none) }}
    {% endif %}
    {# A DATETIME that was stored as an instant must be able to widen to text. #}
    {% for column in (run.before.columns if run.before else []) if column.type.kind == 'instant' %}
        {% do column.update({'type': dict(column.type, length=26)}) %}
    {% endfor %}
    {{ return({
        'shifts': (marks | map('first') | join(',')).split(',') | select | unique | list,
        'padded': (marks | map('last') | join(',')).split(',')
    }) }}
{% endmacro %}


{# The checked columns that may hold lossy values, each with `alike`: true where scd_old's is the lossy form of scd_new's. #}
{% macro _adopted_columns(run) %}
    {% set adopted = [] %}
    {% for column in run.checked if column.stored %}
        {% set alike = scd._was_read_as(run.adoption, column, 'scd_old.' ~ column.alias, 'scd_new.' ~ column.alias) %}
        {% do adopted.extend([dict(column, alike='coalesce(' ~ alike ~ ', false)')] if alike else []) %}
    {% endfor %}
    {% for key in run.history.key if key.stored and key.source %}
        {% set kinds = [key.stored.type.kind, key.source.type.kind] %}
        {% if kinds in [['float', 'text'], ['decimal', 'text']] or (kinds[1] == 'instant' and run.adoption.shifts | reject('equalto', '0') | list
            and scd._was_read_as(run.adoption, key, 'old', 'new')) %}
            {% do run.problems.append(
                'scd.federated reads the key column ' ~ key.name ~ ' differently from the plain select that filled this history, so no key'
                ~ ' would match. Keep the plain select, or start a new snapshot.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(adopted) }}
{% endmacro %}


{# A test of whether a plain select would have stored `new` as `old`, both in the column's widened type; or none. #}
{% macro _was_read_as(adoption, column, old, new) %}
    {% set dialect, stored, source = scd._dialect(), column.stored.type, column.source.type %}
    {% set narrowed = 'try_cast(' ~ old ~ ' as ' ~ stored.sql ~ ') = try_cast(' ~ new ~ ' as ' ~ stored.sql ~ ')' %}
    {% if stored.kind == source.kind and not dialect.hides_loss %}
        {{ return(none) }}
    {% elif stored.kind == 'boolean' and source.kind == 'integer' %}
        {{ return(old ~ ' = 1 and ' ~ new ~ ' <> 0') }}
    {% elif stored.kind in ['float', 'decimal'] and source.kind == 'text' %}
        {{ return(narrowed) }}
    {% elif stored.kind in ['date', 'timestamp', 'instant'] and source.kind == 'text' %}
        {# A zero date reads as null, and over JDBC a TIME as that time on the first day of 1970. #}
        {{ return(
            narrowed ~ ' or (' ~ old ~ ' is null and ' ~ new ~ " like '%-00%') or "
            ~ old ~ " in (concat('1970-01-01 ', " ~ new ~ "), concat('1970-01-01 ', left(" ~ new ~ ', 8)))'
        ) }}
    {% elif stored.kind in ['timestamp', 'instant'] and source.kind == 'instant' %}
        {% set tests = ['(' ~ old ~ ' is null and ' ~ new ~ ' = ' ~ dialect.from_epoch('0') ~ ')'] %}
        {% for shift in adoption.shifts %}
            {% set shifted = dialect.add_time(dialect.as_time(new, column.type), shift | int * 1000000, 'microsecond') %}
            {% do tests.append(dialect.as_time(old, column.type) ~ ' = ' ~ shifted) %}
        {% endfor %}
        {{ return(tests | join(' or ')) }}
    {% elif stored.kind == 'float' and source.kind == 'float' and source.bits == 24 %}
        {{ return('abs(' ~ old ~ ' - ' ~ new ~ ') <= 5.1e-6 * abs(' ~ new ~ ')') }}
    {% elif stored.kind == 'text' and scd._alias(0, column.name) in adoption.padded %}
        {{ return(scd._same('rtrim(' ~ old ~ ')', new, column.type) ~ ' and ' ~ old ~ ' is not null') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Where a lossy value has the type of the exact one, only the side table can tell that the adoption is over. #}
{% macro _end_adoption(run) %}
    {% if scd._dialect().hides_loss %}
        {% do scd._ensure_state(run.session) %}
        {% do scd._remember(run.session, 'federated', ['adopted']) %}
    {% endif %}
{% endmacro %}
