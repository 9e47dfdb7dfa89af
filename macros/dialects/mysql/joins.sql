{#
    MySQL takes any index over a hash join, although a million lookups cost twice as much. If that index only serves a
    filter, it reads the filter's rows again for each row of the other side.
    hint                 scans the history, unless an index leads to the key and the open rows are few, or a small share
    unindexed            a function that hides a key from every index; MariaDB, which cannot hash that, skips it
    once                 ends a select that must be worked out once, and apart
    leads_with_history   true if the source can be hashed as it is, and a CTE is worked out once, as it is not on MariaDB
#}
{% macro _mysql_plan_join(session, history, open_rows, source_sql) %}
    {% set key = scd._mysql_indexed_key(history) %}
    {% set is_indexed = key == history.key and key | selectattr('stored') | map(attribute='stored.type.sql') | list == key | map(attribute='type.sql') | list %}
    {% set scans = not is_indexed or (
        open_rows > 10000 and open_rows * 8 > scd._query('explain format=traditional select * from ' ~ history.relation)[0]['rows'] | int
    ) %}
    {{ return({
        'hint': scd._dialect().scan_hint if scans else '',
        'unindexed': '/*!80020 coalesce */',
        'once': 'limit 18446744073709551615',
        'leads_with_history': is_indexed and not session.is_mariadb and scd._mysql_shape(session, source_sql) == 'bare'
    }) }}
{% endmacro %}
