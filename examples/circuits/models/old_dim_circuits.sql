{{ config(materialized='table') }}

select * from read_csv('data/dim_circuits.csv', header = true)
