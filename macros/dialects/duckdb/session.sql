{# DuckDB's file lock keeps other runs out, and one transaction holds all that a session does. #}
{% macro _duckdb_begin(session) %}
    {% if target.get('disable_transactions') %}
        {% do scd._refuse(session.relation, [
            'The profile sets disable_transactions, so a failed run could leave half of its changes. Remove that setting.'
        ]) %}
    {% endif %}
    {% call statement('scd') %}select 1{% endcall %}
{% endmacro %}


{# A plain scan of a DuckDB table repeats itself within a transaction, and costs less than a copy. #}
{% macro _duckdb_steady_source(session, query, columns) %}
    {% set plan = scd._query('explain (format json) ' ~ query)[0][1] %}
    {% set operators = modules.re.findall('"name": "(\\w+)', plan) %}
    {% set is_plain = not operators | reject('in', ['SEQ_SCAN', 'PROJECTION', 'FILTER']) | list
        and not modules.re.findall('(?i)random\\(|uuid\\w*\\(|nextval\\(|sample', plan) %}
    {{ return(query if is_plain else 'select * from ' ~ scd._scratch(session, 'source', query)) }}
{% endmacro %}


{% macro _duckdb_scratch(session, step, query, reused) %}
    {% set name = 'scd_tmp_' ~ step %}
    {{ return({
        'name': name,
        'create': 'create or replace temporary table ' ~ name ~ ' as\n' ~ query,
        'drop': 'drop table if exists temp.' ~ name
    }) }}
{% endmacro %}


{% macro _duckdb_decorate(relation, existed) %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=should_revoke(existed, full_refresh_mode=false)) %}
    {% do persist_docs(relation, model) %}
{% endmacro %}


{% macro _duckdb_finish(session, keep) %}
    {% do scd._drop_scratch(session) %}
    {% if not keep %}
        {# dbt still counts on an open transaction. #}
        {% do run_query('rollback') %}
        {% do run_query('begin') %}
    {% endif %}
    {% do adapter.commit() %}
{% endmacro %}
