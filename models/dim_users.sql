{{ config(materialized='view', enabled=project_name == 'scd') }}

{{ scd_type_6(ref("users_snapshot"), "id", ["description"]) }}
