{# Refuses rows that would not make a valid history, and returns the counts. #}
{% macro _guard_import(operation, plan, before, rows) %}
    {% set dialect, history, problems = scd._dialect(), plan.history, operation.problems %}
    {% set tomorrow, far = dialect.add_time(dialect.now, 1, 'day'), scd._end_of_time() %}
    {% set checks = {
        scd._key_is_null(history.key): 'The key is null in: <keys>. Leave such rows out with `where`.',
        'scd_unreadable': 'A start is null, or a start or end is no date, in: <keys>. Mend it with an expression in `valid_from` or `valid_to`.',
        'scd_to <= scd_from': 'A version ends at or before its start in: <keys>. Check `ends`, or leave such rows out with `where`.',
        'scd_next < coalesce(scd_to, ' ~ far ~ ')': 'Versions overlap in: <keys>. Check `ends` and unique_key, or mend the old table.',
        'scd_from > ' ~ tomorrow ~ ' or scd_to > ' ~ tomorrow:
            'A version starts or ends in the future in: <keys>. If that end marks open rows, give it in `open_end`.',
        'scd_from >= scd_stored_from or scd_to > scd_stored_from':
            "Versions overlap the key's stored history, or come after its start, in: <keys>. Leave them out with `where`, or end them earlier.",
        'scd_misflagged': '`is_current` and the end disagree on whether a version is open in: <keys>. Check `open_end`, or mend the old table.'
    } %}
    {% set tallies = {
        'rows': 'true', 'keys': 'scd_next is null', 'open': 'scd_to is null and scd_stored_from is null',
        'handed_over': 'scd_to is null and scd_stored_from is not null', 'unnumbered': 'scd_number is null'
    } %}
    {% set outputs = [] %}
    {% for condition in tallies.values() | list + checks.keys() | list %}
        {% do outputs.append('count(case when ' ~ condition ~ ' then 1 end) as scd_count_' ~ loop.index) %}
    {% endfor %}
    {% set found = scd._query('select ' ~ outputs | join(',\n    ') ~ '\nfrom ' ~ rows ~ ' as scd_imported')[0] | map('int') | list %}
    {% for condition, problem in checks.items() %}
        {% if found[tallies | length + loop.index0] %}
            {% do problems.append(problem.replace('<keys>', scd._some_keys(history.key, rows ~ ' as scd_imported', condition))) %}
        {% endif %}
    {% endfor %}
    {% if plan.fields.surrogate_key %}
        {% do scd._guard_imported_numbers(operation, history, before, rows) %}
    {% endif %}
    {% do scd._halt(operation) %}

    {% set counts = {} %}
    {% for name in tallies %}
        {% do counts.update({name: found[loop.index0]}) %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}


{% macro _guard_imported_numbers(operation, history, before, rows) %}
    {% set stored = before.surrogate_key if before else none %}
    {% set retired = scd._recall(operation.session or {'relation': operation.relation}, 'highest_number') if stored else [] %}
    {% set clashes -%}
        (
            select scd_number
            from (
                select scd_number, 1 as scd_is_new from {{ rows }} as scd_imported
                {%- if stored %}
                union all
                select {{ stored.sql }}, 0 from {{ before.relation }}
                {%- endif %}
            ) as scd_numbers
            where scd_number is not null
            group by scd_number
            having max(scd_is_new) = 1 and (count(*) > 1 {{- ' or scd_number <= ' ~ retired | map('int') | max if retired }})
        ) as scd_clashes
    {%- endset %}
    {% set numbers = scd._some_keys([dict(history.surrogate_key, alias='scd_number')], clashes) %}
    {% if numbers %}
        {% do operation.problems.append(
            'Surrogate keys repeat' ~ (', or clash with those that this history has issued' if stored else '') ~ ': ' ~ numbers
            ~ '. Move them with an expression in `surrogate_key`, or put that column in `exclude` to have the next run number the versions.'
        ) %}
    {% endif %}
{% endmacro %}
