macros:
  - name: gated_test_sql
    description: >-
      Stands in for dbt's get_test_sql, so that tiers and waivers hold for every test in the
      project.
    arguments:
      - name: main_sql
        type: string
        description: The test's query.
      - name: fail_calc
        type: string
        description: The test's fail_calc.
      - name: warn_if
        type: string
        description: The test's warn_if.
      - name: error_if
        type: string
        description: The test's error_if.
      - name: as_in_dbt
        type: bool
        description: Whether a test that has no label of vouch's fails whenever dbt would fail it.
