"""`make bench`: the package against its peers, through real dbt commands."""
