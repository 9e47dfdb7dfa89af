{#
    The run's time and what the open rows say of the history, in one query. Times are UTC text.
    time, limit   the run's time; the latest time that a source may claim
    newest        the history's newest time, if that is not before the clock's or scd_as_of
    open          the query's row: scd_rows, any _key_range_items, and scd_keys if _may_ascend
#}
{% macro _clock(run) %}
    {% set dialect, before, as_of = scd._dialect(), run.before, run.settings.as_of %}
    {% set limit = dialect.add_time(dialect.now, 1, 'day') %}
    {% set query -%}
        select
            {{ dialect.time_text(dialect.now) }} as scd_now,
            {{ dialect.time_text(limit) }} as scd_limit
            {%- if before %},
            scd_open.*,
            scd_closed.*,
            {{ '(select ' ~ before.is_deleted.sql ~ ' is null from ' ~ before.relation ~ ' limit 1)' if before.is_deleted else 'true' }} as scd_unflagged
            {{ scd._clock_from_sql(run, dialect.time_literal(as_of) if as_of else dialect.now, limit) }}
            {%- endif %}
    {%- endset %}
    {% set row = scd._query(query)[0] %}
    {% set clock = {'time': as_of or row['scd_now'], 'limit': row['scd_limit'], 'newest': none} %}
    {% if clock.time > clock.limit %}
        {% do run.problems.append('scd_as_of is ' ~ as_of ~ ', more than a day ahead. Give a UTC time that has come.') %}
    {% endif %}
    {% if not before %}
        {{ return(clock) }}
    {% endif %}

    {% set far_end = row['scd_any_end'] %}
    {% if far_end and far_end[:4] > (([row['scd_now'], row['scd_any_start'] or row['scd_start'] or ''] | max)[:4] | int + 1) | string %}
        {% do run.problems.append(
            'Stored rows end at ' ~ far_end ~ ', which looks like an earlier dbt_valid_to_current. Set that again, or run `update '
            ~ before.relation ~ ' set ' ~ before.valid_to.sql ~ ' = null where ' ~ before.valid_to.sql ~ " >= '" ~ far_end[:10] ~ "'`."
        ) %}
        {% do scd._stop_on_problems(run) %}
    {% endif %}

    {% set newest = [row['scd_start'] or '', row['scd_end'] or ''] | max %}
    {% if newest >= clock.time %}
        {% do clock.update({'newest': newest}) %}
        {% if not as_of %}
            {% set next = dialect.add_time(dialect.time_literal(newest), 1, 'microsecond') %}
            {% do clock.update({'time': scd._query('select ' ~ dialect.time_text(next) ~ ' as scd_next')[0][0]}) %}
        {% endif %}
    {% endif %}
    {{ return(dict(
        clock, open=row, open_rows=row['scd_rows'] | int, null_ends=row['scd_rows'] != row['scd_ends'], unflagged=row['scd_unflagged']
    )) }}
{% endmacro %}


{# Closed rows matter only if they end after `floor`, which lets an index or the table's statistics skip the rest. #}
{% macro _clock_from_sql(run, floor, limit) -%}
{%- set dialect, before, key = scd._dialect(), run.before, run.history.key -%}
{%- set start, end = scd._start_time(before), dialect.as_time(before.valid_to.sql, before.valid_to.type) -%}
{#- dbt's own strategies copy any updated_at, even one in the next century. No run stamped that. -#}
{%- set newest = 'max(case when <time> <= ' ~ limit ~ ' then <time> end)' if run.updated_at else 'max(<time>)' -%}
from (
    select
        count(*) as scd_rows,
        {%- if (dialect.has_repeats or not dialect.has_full_join) and scd._is_integer_key(key) and key[0].stored %}
        {{ scd._key_range_items(key) }},
        {%- if not dialect.has_full_join and scd._may_ascend(run) %}
        count(distinct {{ key[0].sql }}) as scd_keys,
        {%- endif %}
        {%- endif %}
        {{ 'count(' ~ before.valid_to.sql ~ ')' if before.sentinel else 0 }} as scd_ends,
        {{ dialect.time_text(newest.replace('<time>', start)) }} as scd_start,
        {{ dialect.time_text('max(' ~ start ~ ')') if run.updated_at else 'null' }} as scd_any_start
    from {{ before.relation }}
    where {{ scd._is_open(before) }}
) as scd_open
cross join (
    select
        {{ dialect.time_text(newest.replace('<time>', end)) }} as scd_end,
        {{ dialect.time_text('max(case when ' ~ start ~ ' <= ' ~ limit ~ ' then ' ~ end ~ ' end)') }} as scd_any_end
    from {{ before.relation }}
    where {{ end }} >= {{ floor }} {%- if before.sentinel %} and {{ before.valid_to.sql }} <> {{ scd._open_end(before) }} {%- endif %}
) as scd_closed
{%- endmacro %}
