-- Stands in for an application's table, which has no reliable update time.
-- Each round (--vars '{round: 2}') deletes one user, adds one and edits ten.
{{ config(materialized='table', enabled=project_name == 'scd') }}

{% set round = var('round', 1) | int %}

with digits as (
    select 0 as digit
    {%- for digit in range(1, 10) %}
    union all
    select {{ digit }} as digit
    {%- endfor %}
),

ids as (
    select 10 * tens.digit + ones.digit + {{ round }} as id
    from digits as tens
    cross join digits as ones
),

edits as (
    select
        id,
        case when id - 49 <= {{ round }} then least(id - 40, {{ round }}) end as last_round
    from ids
)

select
    id,
    case
        when last_round > 1 then concat('User ', id, ', edited in round ', last_round)
        else concat('User ', id)
    end as description
from edits
