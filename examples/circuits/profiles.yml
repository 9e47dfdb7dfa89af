circuits:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: circuits.duckdb
