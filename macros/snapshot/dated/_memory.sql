{#
    What a dated run remembers. For whole extracts, their times. A change log, or extracts in which an absent key may
    mean nothing, cannot be read back from the history, so there every observation is kept.
    Returns the observations table as it is (`before`, or none) and as it will be (`history`).
#}
{% macro _plan_memory(run) %}
    {% set dialect, settings = scd._dialect(), run.settings %}
    {% set before = scd._observations(run.history.relation, dict(settings.layout, unique_key=none), run.problems) if run.before else none %}
    {% set history = {'relation': scd._companion(run.history.relation, 'observations'), 'key': run.history.key, 'columns': []} %}

    {% set had = {'name': 'dbt_scd_had', 'sql': dialect.quote('dbt_scd_had'), 'alias': 'scd_had', 'type': dialect.parse_type(
        dialect.type_sql({'kind': 'text', 'length': 65536})
    )} %}
    {% set stored = {} %}
    {% for column in (before.columns if before else []) %}
        {% do stored.update({column.name | lower: column}) %}
    {% endfor %}
    {% for column in run.history.columns + [had] %}
        {% do history.columns.append(dict(column, stored=stored.get(column.name | lower), required=false)) %}
    {% endfor %}
    {% for role, type in {
        'scd_id': dialect.id_type, 'updated_at': dialect.time_type, 'valid_from': dialect.time_type,
        'valid_to': dialect.time_type, 'is_deleted': dialect.flag_type
    }.items() %}
        {% set name = settings.layout.names[role] %}
        {% do history.update({role: dict(before[role], stored=before[role]) if before else {'name': name, 'sql': dialect.quote(name), 'type': type}}) %}
    {% endfor %}
    {{ return({'before': before, 'history': history, 'is_kept': settings.event_time or run.scope or settings.layout.hard_deletes == 'ignore'}) }}
{% endmacro %}


{% macro _remembered_sql(run, work) %}
    {{ return(scd._history_rows(work.memory.history, run.expressions, before=work.memory.before)) }}
{% endmacro %}


{# True where the observation `row` is not what scd_remembered, left joined on key and time, holds. #}
{% macro _is_news(run, row) %}
    {{ return(
        '(scd_remembered.scd_from is null or ' ~ row ~ '.scd_deleted = scd_remembered.scd_is_version or not '
        ~ scd._same_fields(run.history.columns | selectattr('source') | list, row, 'scd_remembered') ~ ')'
    ) }}
{% endmacro %}


{# Makes the side tables, and works out what to write to them, before any row changes. #}
{% macro _prepare_memory(run, work) %}
    {% set dialect, session, memory = scd._dialect(), run.session, work.memory %}
    {% if work.timeline or run.history.surrogate_key %}
        {% do scd._ensure_state(session) %}
    {% endif %}
    {% if memory.is_kept or memory.before %}
        {% do memory.update({'writes': scd._scratch(session, 'memory', scd._memory_writes_sql(run, work), reused=true)}) %}
        {% if not memory.before %}
            {% do dialect.create(session, memory.history.relation, scd._all_columns(memory.history)) %}
            {% for column in scd._all_columns(memory.history) %}
                {% do column.update({'stored': dict(column)}) %}
            {% endfor %}
        {% endif %}
        {% do dialect.alter(session, memory.history, scd._all_columns(memory.history)) %}
    {% endif %}
{% endmacro %}


{% macro _memory_writes_sql(run, work) -%}
{%- set dialect, memory = scd._dialect(), work.memory -%}
{%- set aliases = (run.history.key + memory.history.columns) | map(attribute='alias') | list -%}
{%- set dropped = run.history.columns | rejectattr('source') | reject('in', run.all_type_0 + run.all_type_1) | map(attribute='alias') | list -%}
{%- set on_time = scd._same_key(run.history.key, 'scd_observed', 'scd_remembered') ~ ' and scd_observed.scd_time = scd_remembered.scd_from' -%}
{%- set beyond = dialect.add_time('(select max(scd_time) from ' ~ work.timeline ~ ')', 1, 'microsecond') if work.timeline else none -%}
{%- set in_source = 'in (select scd_time from ' ~ work.timeline ~ ' where scd_in_source)' if work.timeline else none -%}
select
    {{ "case when scd_remembered.scd_from is null then 'insert' else 'update' end" if memory.before else "'insert'" }} as scd_action,
    {%- for alias in aliases %}
    {{ 'scd_carried.' if alias in dropped else 'scd_observed.' }}{{ alias }},
    {%- endfor %}
    scd_observed.scd_time as scd_from,
    {{ 'coalesce(scd_observed.scd_next_time, ' ~ beyond ~ ')' if beyond else dialect.null(dialect.time_type) }} as scd_to,
    not scd_observed.scd_deleted as scd_is_version
from {{ work.observed }} as scd_observed
{%- if memory.before %}
left join ({{ scd._remembered_sql(run, work) }}) as scd_remembered on {{ on_time }}
{%- endif %}
{%- if dropped %}
{#- A dropped column is remembered with its version's value, or its return would show a change that never was. #}
left join (
    select scd_stored.{{ (run.history.key | map(attribute='alias') | list + dropped) | join(', scd_stored.') }}, scd_versions.scd_from, scd_versions.scd_to
    from {{ work.versions }} as scd_versions
    inner join {{ work.stored }} as scd_stored
        on {{ scd._same_key(run.history.key, 'scd_versions', 'scd_stored') }} and scd_versions.scd_from = scd_stored.scd_from
) as scd_carried
    on {{ scd._same_key(run.history.key, 'scd_observed', 'scd_carried') }}
    and scd_carried.scd_from <= scd_observed.scd_time and (scd_carried.scd_to is null or scd_carried.scd_to > scd_observed.scd_time)
{%- endif %}
where
    {{ 'scd_observed.scd_origin in (0, 2)' if memory.is_kept else 'false' }}
    {%- if in_source %}
    and scd_observed.scd_time {{ in_source }}
    {%- endif %}
    {%- if memory.before %}
    and {{ scd._is_news(run, 'scd_observed') }}
    {%- endif %}
{%- if memory.before and in_source %}

union all

select 'delete', scd_remembered.{{ aliases | join(', scd_remembered.') }}, scd_remembered.scd_from, null, false
from ({{ scd._remembered_sql(run, work) }}) as scd_remembered
left join {{ work.observed }} as scd_observed on {{ on_time }}
where scd_remembered.scd_from {{ in_source }} {{- ' and scd_observed.scd_time is null' if memory.is_kept }}
{%- endif %}
{%- endmacro %}


{% macro _write_memory(run, work) %}
    {% set session, memory = run.session, work.memory %}
    {% if memory.writes and scd._has_rows(memory.writes) %}
        {% set updated = memory.history.columns[:-1] | selectattr('source') | list + memory.history.columns[-1:] %}
        {% do scd._write_actions(session, memory.history, memory.writes, updated) %}
    {% endif %}

    {# Boundaries are noted too, as a later merge may remove the last one at their time. #}
    {% if work.timeline %}
        {% set state = scd._state(session).relation %}
        {% set fact, other = ['itemised_extract', 'extract'] if memory.is_kept else ['extract', 'itemised_extract'] %}
        {% set restated = 'scd_is_noted and scd_in_source and ' ~ ('not ' if memory.is_kept else '') ~ 'scd_is_itemised' %}
        {% set pending = work.timeline ~ ' where not scd_is_noted or (' ~ restated ~ ')' %}
        {% if scd._has_rows(pending) %}
            {% do scd._execute(session,
                'insert into ' ~ state ~ "\nselect case when scd_in_source then '" ~ fact ~ "' else 'extract' end, null, scd_time from " ~ pending
            ) %}
            {% if scd._has_rows(work.timeline ~ ' where ' ~ restated) %}
                {% do scd._execute(session,
                    'delete from ' ~ state ~ " where scd_fact = '" ~ other ~ "' and scd_time in (select scd_time from " ~ work.timeline ~ ' where ' ~ restated ~ ')'
                ) %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}
