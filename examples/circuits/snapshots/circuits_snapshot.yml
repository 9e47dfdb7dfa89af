snapshots:
  - name: circuits_snapshot
    relation: ref('circuits')
    config:
      strategy: scd.check
      unique_key: circuitId
      check_cols: [circuitRef, name, location, country]
      hard_deletes: ignore
      meta:
        scd_type_1: [url]
        scd_surrogate_key: DimKey
