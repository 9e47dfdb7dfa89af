version: 2

sources:
  - name: app
    description: The example's MySQL, attached to DuckDB by the duckdb_mysql target.
    database: app
    # dbt-mysql insists that the two are equal, even in a source that is off.
    schema: "{{ env_var('MYSQL_DATABASE', 'app') if target.name == 'duckdb_mysql' else 'app' }}"
    config:
      enabled: "{{ (project_name == 'scd' and target.name == 'duckdb_mysql') | as_bool }}"
    tables:
      - name: users
