{% macro _databricks_begin(session) %}
    {% set relation = session.relation %}
    {% if model and model.resource_type == 'snapshot' %}
        {% set existing = load_relation_with_metadata(relation) %}
        {% set format = adapter.resolve_file_format(config) %}
        {% if format != 'delta' or (existing and existing.is_table and not existing.is_delta) %}
            {% do scd._refuse(relation, [
                ("file_format is '" ~ format ~ "'" if format != 'delta' else 'The table is not a Delta table')
                ~ ", but only Delta changes a history atomically. Use file_format: delta, and convert an existing table."
            ]) %}
        {% endif %}
    {% endif %}

    {#
        Work tables are named by start, then by run. Those of an earlier start may belong to a run that is still going, so
        they are dropped once this one has overtaken it, or when they are a day old.
    #}
    {% set now, form = modules.datetime.datetime.now(modules.pytz.utc), '%Y%m%d%H%M%S%f' %}
    {% do session.update({'stem': 'tmp_' ~ now.strftime(form) ~ '_' ~ invocation_id[-8:] ~ '_', 'overtaken': []}) %}
    {% for purpose in scd._purposes(session) if purpose.startswith('tmp_') %}
        {% set drop = 'drop table if exists ' ~ scd._companion(relation, purpose) %}
        {% if purpose < 'tmp_' ~ (now - modules.datetime.timedelta(days=1)).strftime(form) %}
            {% do run_query(drop) %}
        {% elif purpose < 'tmp_' ~ now.strftime(form) %}
            {% do session.overtaken.append({'drop': drop}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#
    Delta has no lock. Instead a write fails unless the table still has the rows and open rows that it had before
    this session read it. The test is part of the write, so Delta's own conflict detection covers the rest.
#}
{% macro _databricks_watch(session, history) %}
    {% set counts = "select concat(count(*), '/', count_if(" ~ scd._is_open(history) ~ ')) from ' ~ history.relation %}
    {% do session.update({'unmoved':
        'case when (' ~ counts ~ ') = ' ~ scd._databricks_literal(scd._query(counts)[0][0]) ~ ' then true'
        ~ " else raise_error('scd: another run changed this history meanwhile. This one wrote nothing; run it again.') end"
    }) %}
{% endmacro %}


{# A view would read a remote source anew for each use. #}
{% macro _databricks_steady_source(session, query, columns, reads_once) %}
    {% if reads_once %}
        {{ return(query) }}
    {% endif %}
    {# Delta cannot store a column that has no type. #}
    {% set items = [] %}
    {% for column in columns %}
        {% do items.append('cast(null as string) as ' ~ column.sql if column.type.kind == 'null' else column.sql) %}
    {% endfor %}
    {% set copied = 'select ' ~ items | join(', ') ~ '\nfrom ' ~ scd._source_item(query) %}
    {{ return('select * from ' ~ scd._scratch(session, 'source', copied)) }}
{% endmacro %}


{% macro _databricks_scratch(session, step, query, reused) %}
    {% set name = scd._companion(session.relation, session.stem ~ step) %}
    {{ return({
        'name': name | string,
        'create': scd._databricks_plain_table_sql('create', name, query),
        'drop': 'drop table if exists ' ~ name
    }) }}
{% endmacro %}


{# What the adapter's own snapshot does after its merge. #}
{% macro _databricks_decorate(relation, existed) %}
    {% if config.get('databricks_tags') %}
        {% do apply_tags(relation, config.get('databricks_tags')) %}
    {% endif %}
    {% set column_tags = adapter.get_column_tags_from_model(config.model) %}
    {% if column_tags and column_tags.set_column_tags %}
        {% do apply_column_tags(relation, column_tags) %}
    {% endif %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=should_revoke(existed, full_refresh_mode=false)) %}
    {% do persist_docs(relation, model) %}
    {% do persist_constraints(relation, model) %}
    {% do optimize(relation) %}
{% endmacro %}


{% macro _databricks_finish(session, keep) %}
    {% do session.scratch.extend(session.overtaken if keep else []) %}
    {% do scd._drop_scratch(session) %}
{% endmacro %}
