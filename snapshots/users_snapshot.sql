{% snapshot users_snapshot %}

-- dbt_project.yml holds the strategy and the key.
{{ config(target_schema=target.schema, enabled=project_name == 'scd') }}

select
    id,
    description
from {{ source('app', 'users') if target.name == 'duckdb_mysql' else ref('users') }}

{% endsnapshot %}
