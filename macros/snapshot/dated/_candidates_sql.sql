{# For each key and time, the candidate that wins. #}
{% macro _first_candidates_sql(run, work) -%}
{%- if work.stored and (work.memory.before or work.memory.is_kept) -%}
select *
from (
    select
        scd_candidates.*,
        row_number() over (partition by {{ scd._key_group(run.history.key) }}, scd_time order by scd_origin) as scd_precedence
    from (
    {{ scd._candidates_sql(run, work) }}
    ) as scd_candidates
) as scd_ranked
where scd_precedence = 1
{%- else -%}
{{ scd._candidates_sql(run, work) }}
{%- endif -%}
{%- endmacro %}


{#
    All observations, with the scd_origin by which one wins at an equal time: 0 the source, 1 remembered, 2 a stored
    start or delete, 3 a stored version that lasts into a window. An extract replaces all else of its time and scope.
#}
{% macro _candidates_sql(run, work) -%}
{%- set key, fields = run.history.key, work.fields -%}
{%- set fixed = run.type_0 + run.type_1 -%}
{%- set unsettled = (scd._unsettled(run).type_0 or []) + (scd._unsettled(run).type_1 or []) if work.stored else [] -%}
{%- set settled = scd._had_literal(fixed | reject('in', unsettled) | list) -%}
select scd_given.{{ fields | join(', scd_given.') }}, scd_time, scd_deleted, 0 as scd_origin, {{ scd._had_literal(fixed) }} as scd_had
    from {{ work.given }} as scd_given
    {{- scd._only_touched(run, work, 'scd_given') }}
    {%- if work.stored %}
    union all
    select scd_old.*
    from (
        select {{ fields | join(', ') }}, scd_from as scd_time, false as scd_deleted, 2 as scd_origin, {{ settled }} as scd_had
        from {{ work.stored }}
        where scd_is_version
        union all
        select {{ fields | join(', ') }}, scd_to, true, 2, {{ settled }}
        from {{ work.stored }}
        where scd_gone
        {%- if work.memory.before %}
        union all
        select scd_remembered.{{ fields | join(', scd_remembered.') }}, scd_from, not scd_is_version, 1, scd_had
        from ({{ scd._remembered_sql(run, work) }}) as scd_remembered
        {{- scd._only_touched(run, work, 'scd_remembered') }}
        {%- endif %}
    ) as scd_old
    {%- if work.timeline %}
    inner join {{ work.timeline }} as scd_timeline on scd_old.scd_time = scd_timeline.scd_time
    {%- if run.scope %}
    left join (
        select {{ run.scope | map(attribute='alias') | join(', ') }}, scd_time from {{ work.given }} group by {{ scd._key_group(run.scope) }}, scd_time
    ) as scd_covered
        on {{ scd._same_fields(run.scope, 'scd_old', 'scd_covered') }} and scd_old.scd_time = scd_covered.scd_time
    {%- endif %}
    where
        case
            {#- Deletes at an itemised time follow from its rows. Others stand unless absence itself can delete. #}
            when scd_old.scd_origin = 2 and scd_old.scd_deleted and scd_timeline.scd_is_itemised then false
            {%- if run.settings.layout.hard_deletes == 'ignore' %}
            when scd_old.scd_origin = 2 and scd_old.scd_deleted then true
            {%- endif %}
            else {{ 'scd_covered.scd_time is null' if run.scope else 'not scd_timeline.scd_in_source' }}
        end
    union all
    select scd_stored.{{ fields | join(', scd_stored.') }}, scd_window.scd_time, false, 3, {{ settled }}
    from {{ work.stored }} as scd_stored
    inner join {{ work.timeline }} as scd_window
        on scd_stored.scd_from < scd_window.scd_time and (scd_stored.scd_to is null or scd_stored.scd_to > scd_window.scd_time)
    {%- if work.memory.before %}
    {#- A version that only ran on, for want of anything else, was not seen in the window. #}
    left join ({{ scd._remembered_sql(run, work) }}) as scd_unseen
        on {{ scd._same_key(key, 'scd_stored', 'scd_unseen') }}
        and scd_unseen.scd_from <= scd_window.scd_time and scd_unseen.scd_to > scd_window.scd_time
    {%- endif %}
    where
        scd_stored.scd_is_version and scd_window.scd_in_window and scd_window.scd_starts is not null
        {{- ' and scd_unseen.scd_from is null' if work.memory.before }}
    {%- endif %}
    {%- endif %}
{%- endmacro %}


{# The type 0 and type 1 columns that an observation had, as text. Its null in any other is no value of the key's. #}
{% macro _had_literal(columns) %}
    {% set marks = [] %}
    {% for column in columns %}
        {% do marks.append('[' ~ local_md5(column.name | lower)[:8] ~ ']') %}
    {% endfor %}
    {{ return("'" ~ marks | join ~ "'") }}
{% endmacro %}
