{% macro timeline(snapshot=none, key=none, limit=50) %}
    {% set operation = scd._operation('timeline', snapshot) %}
    {% set limit = scd._count_argument('limit', limit, operation.problems) %}
    {% set history = scd._start(operation, locks=false) %}
    {% set keys = scd._key_argument(history, key, operation.problems) %}
    {% if keys | length > 1 %}
        {% do operation.problems.append('`key` is a list. Give one key.') %}
    {% endif %}
    {% do scd._halt(operation) %}

    {% set columns = history.columns | rejectattr('name', 'in', history.key | map(attribute='name') | list) | list %}
    {% set rows = scd._query(scd._key_rows_sql(history, columns, keys[0], limit)) | reverse | list %}
    {% set total = rows[0]['scd_rows'] | int if rows else 0 %}
    {% set lines = [scd._key_label(history.key, keys[0]) ~ ': ' ~ scd._counted(total, 'row') ~ ', times in UTC'] %}
    {% do lines.extend([':  ' ~ (total - limit) ~ ' earlier; raise `limit` to see them'] if total > limit else []) %}
    {% set width = (columns | map(attribute='name') | map('length') | list + [0]) | max %}
    {% for row in rows %}
        {% set previous, next = rows[loop.index0 - 1] if not loop.first else none, rows[loop.index] if not loop.last else none %}
        {% set start, end = row['scd_start'], row['scd_end'] %}
        {% set number = '  ' ~ history.surrogate_key.name ~ '=' ~ row['scd_number'] if row['scd_number'] is not none else '' %}
        {% do lines.append(('o  ' if row['scd_is_version'] else 'x  ') ~ scd._short_time(start) ~ ' to ' ~ scd._short_time(end, 'now')
            ~ (number if row['scd_is_version'] else '  deleted')) %}
        {% for column in columns if row['scd_is_version'] %}
            {% set value, name = scd._shown(row[column.alias], column), (column.name ~ ' ' * width)[:width] %}
            {% if not previous %}
                {% do lines.append('|    ' ~ name ~ '  ' ~ value) %}
            {% elif row['scd_differs_' ~ column.alias] %}
                {% do lines.append('|  * ' ~ name ~ '  ' ~ scd._shown(previous[column.alias], column) ~ ' -> ' ~ value) %}
            {% endif %}
        {% endfor %}
        {% if next and (not end or end > (next['scd_start'] or '')) %}
            {% do lines.append('!  overlaps the next row; see scd.repair') %}
        {% elif end and (not next or end < (next['scd_start'] or '')) %}
            {% do lines.append('x  ' ~ scd._short_time(end) ~ ' to ' ~ scd._short_time(next['scd_start'] if next else none, 'now') ~ '  absent') %}
        {% endif %}
    {% endfor %}
    {% do scd._finish(operation, lines) %}
{% endmacro %}


{# The key's newest rows as text, newest first. #}
{% macro _key_rows_sql(history, columns, key, limit) -%}
{%- set dialect, texts = scd._dialect(), [] -%}
{%- for text in key -%}
    {%- do texts.append(dialect.text('null' if text is none else dialect.literal(text), none) ~ ' as ' ~ history.key[loop.index0].alias) -%}
{%- endfor -%}
with scd_rows as (
    select scd_all.*, row_number() over (order by scd_from, scd_to is null, scd_to) as scd_place
    from ({{ scd._history_rows(history) }}) as scd_all
    inner join ({{ scd._typed_keys_sql(history, '(select ' ~ texts | join(', ') ~ ') as scd_texts') }}) as scd_wanted
        on {{ scd._same_key(history.key, 'scd_all', 'scd_wanted', null_matches=true) }}
)

select
    {%- for column in columns %}
    {{ dialect.text('scd_rows.' ~ column.alias, column.type) }} as {{ column.alias }},
    not {{ scd._same_as_previous([column], 'scd_order', 'scd_rows.') }} as scd_differs_{{ column.alias }},
    {%- endfor %}
    {{ dialect.time_text('scd_from') }} as scd_start,
    {{ dialect.time_text('scd_to') }} as scd_end,
    scd_is_version,
    scd_number,
    count(*) over () as scd_rows
from scd_rows
window scd_order as (order by scd_place)
order by scd_place desc
limit {{ limit }}
{%- endmacro %}


{% macro _shown(text, column) %}
    {% if text is none %}
        {{ return('null') }}
    {% endif %}
    {% set mark = "'" if column.type.kind in ['text', 'enum'] else '' %}
    {{ return(mark ~ modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f]', '?', text[:200]) ~ mark ~ ('...' if text | length > 200 else '')) }}
{% endmacro %}


{% macro _short_time(text, otherwise='null') %}
    {{ return(text.replace('.000000', '') if text else otherwise) }}
{% endmacro %}
