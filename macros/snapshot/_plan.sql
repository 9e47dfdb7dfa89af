{#
    All that a run knows before it reads a row:
    before    the history as it is stored, or none
    history   as it will be; each column also has `stored` and `source`, its description there or none
    checked   the fields whose change opens a version, among them `expressions`
    problems  the obstacles so far; `comparable` says that a dry run can go on to look for more
#}
{% macro _plan(session, settings, code) %}
    {% set dialect, problems = scd._dialect(), [] %}
    {% set run = {'session': session, 'settings': settings, 'problems': problems, 'before': none, 'comparable': false} %}
    {% do run.update({'query': modules.re.sub(';\\s*(--[^\\n\']*\\s*)*$', '', code | trim)}) %}

    {% set existing = dialect.find(session.relation) %}
    {% if existing and existing.is_view %}
        {% do problems.append(
            existing ~ ' is a view, as `dbt clone` leaves where it cannot clone a table. A snapshot needs a table of its own:'
            ~ ' run `create table <copy> as select * from ' ~ existing ~ '`, drop the view, and give the copy its name.'
        ) %}
    {% elif existing %}
        {% set unkeyed = dict(settings.layout, unique_key=none) %}
        {% do run.update({'before': scd._describe_history(session.relation, unkeyed, scd._table_columns(existing), problems)}) %}
    {% endif %}
    {% do scd._check_environment(run) if model.get('defer_relation') and invocation_args_dict.get('defer') %}
    {% do scd._stop_on_problems(run) %}

    {% do run.update({'adoption': scd._adoption(run) if '/* scd.federated' in run.query else none}) %}
    {% set source = scd._query_columns(run.query) %}
    {% set observed_at = scd._time_field(run, settings.dated, settings.extract_time or settings.event_time, source) if settings.dated else none %}
    {% set kept = source | rejectattr('name', 'equalto', observed_at.name) | list if observed_at else source %}
    {% set conflicts = [] %}
    {% set history = dict(relation=session.relation, sentinel=settings.layout.sentinel, columns=scd._plan_columns(run.before, kept, conflicts)) %}
    {% do run.update({'source': source, 'observed_at': observed_at, 'history': history}) %}
    {% do scd._plan_roles(run) %}
    {% do history.update(scd._plan_meta_columns(run)) %}
    {% do run.update({'adopted': scd._adopted_columns(run) if run.adoption else []}) %}

    {# Work tables add the key and a few columns of their own. #}
    {% set limit = dialect.max_columns - 16 - history.key | length %}
    {% if history.columns | length > limit %}
        {% do problems.append(
            'It has ' ~ history.columns | length ~ ' columns, and ' ~ dialect.label ~ ' has room for ' ~ limit
            ~ '. Select fewer, or split them between two snapshots.'
        ) %}
    {% endif %}
    {% do run.update({'comparable': not problems and not history.key | selectattr('conflicts') | list}) %}
    {% do problems.extend(conflicts) %}
    {{ return(run) }}
{% endmacro %}


{# The field that a setting names as a time, or none. #}
{% macro _time_field(run, setting, entry, columns) %}
    {% set fields = scd._name_fields('time', scd._fields(setting, entry, columns, run.problems), scd._source_item(run.query)) %}
    {% if fields | length > 1 %}
        {% do run.problems.append(setting ~ " is '" ~ entry ~ "'. Name one column.") %}
    {% elif fields and fields[0].type.kind not in ['date', 'timestamp', 'instant', 'text'] %}
        {% do run.problems.append(
            setting ~ " is '" ~ entry ~ "', of type " ~ fields[0].type.sql ~ ". Make it a timestamp in the snapshot's query."
        ) %}
    {% endif %}
    {{ return(fields[0] if fields else none) }}
{% endmacro %}


{% macro _source_item(query) %}
    {{ return('(\n' ~ query ~ '\n) as scd_query') }}
{% endmacro %}
