-- Read as text, so that no guess at a type changes a value. Stray or non-breaking spaces must not open a version.
with given as (
    select nullif(trim(replace(columns(*), chr(160), ' ')), '')
    from read_csv('data/circuits.csv', header = true, all_varchar = true)
)

select cast(circuitId as integer) as circuitId, circuitRef, name, location, country, url
from given
where coalesce(circuitId, circuitRef, name, location, country, url) is not null
