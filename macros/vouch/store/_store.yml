macros:
  - name: open_quality
    description: >-
      The on-run-start hook. It brings the quality tables to this version's format, and reads the
      waivers.

  - name: record_quality
    description: >-
      The on-run-end hook. It records each check's result and findings, and the verdict.
    arguments:
      - name: results
        type: list[any]
        description: dbt's `results` of the run.

  - name: schema_name
    description: The name of one of the hooks' schemas in this target.
    arguments:
      - name: name
        type: string
        description: Either quality or quarantine.
