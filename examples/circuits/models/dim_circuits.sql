{{ config(materialized='external', location='dim_circuits.csv') }}

select DimKey, circuitId, circuitRef, name, location, country, url, ValidFrom, ValidTo, IsCurrent
from (
    {#- Imported rows keep their own first start. #}
    {{ scd.dimension(
        ref('circuits_snapshot'),
        names={'valid_from': 'ValidFrom', 'valid_to': 'ValidTo', 'is_current': 'IsCurrent'},
        time_format='yyyymmdd',
        flag_format='integer',
        first_start='1900-01-01',
        first_start_when='DimKey not in (select DimKey from ' ~ ref('old_dim_circuits') ~ ')',
        open_end='9999-12-31'
    ) }}
)
order by circuitId, ValidFrom
