models:
  - name: int_sources__claims
    description: One row a source table, with the entity that it claims and its system of record.
    config:
      meta:
        grain: [source_table]
        owner: data-platform
        not_applicable:
          freshness: It is made from the project's own YAML on every build.
          source: Its source is the project's own YAML.
          row: Its columns do not depend on one another.
    data_tests:
      - vouch.unique_key:
          name: int_sources__claims_grain
          arguments: {columns: [source_table]}
      - vouch.row_count:
          name: int_sources__claims_not_empty
          arguments: {min: 1}
      - vouch.required:
          name: each_source_names_its_system_of_record
          arguments:
            column_name: system_of_record
            remedy: Give the source `meta.system_of_record`.
      - vouch.unique_key:
          name: one_system_of_record_for_each_entity
          description: No two source tables claim the same entity.
          arguments:
            columns: [entity]
            remedy: Decide which is the record, and give the other its own `meta.entity`.

  - name: int_exposures__columns
    description: One row a column that an exposure reads.
    config:
      meta:
        grain: [exposure, mart, column_name]
        owner: data-platform
        not_applicable:
          freshness: It is made from the project's own YAML on every build.
          source: Its source is the project's own YAML.
    data_tests:
      - vouch.unique_key:
          name: int_exposures__columns_grain
          arguments: {columns: [exposure, mart, column_name]}
      - vouch.row_count:
          name: int_exposures__columns_not_empty
          arguments: {min: 1}
      - vouch.holds:
          name: exposed_columns_exist
          description: Each column that an exposure reads is in its mart's enforced contract.
          arguments:
            expression: is_promised
            remedy: Restore the column, or change the report or dashboard and its exposure first.
