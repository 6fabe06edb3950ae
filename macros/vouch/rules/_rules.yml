macros:
  - name: apply_rules
    description: >-
      A query of every row of a relation, with a flag for each rule, is_verified,
      quality_issue_reason and is_quarantined. It also takes `action` and the labels of a check, as
      defaults for its rules.
    arguments:
      - name: relation
        type: any
        description: A ref(), a source(), or the name of a CTE.
      - name: key
        type: list[string]
        description: The columns that identify a row.
      - name: rules
        type: list[any]
        description: The rules, such as vouch.required('id').
      - name: amount
        type: column
        description: The row's money.
      - name: origin
        type: any
        description: Where the rows come from, as vouch.origin(...) describes it.
      - name: superseded
        type: column
        description: True for a row that a later one replaced.
      - name: resolution
        type: column
        description: Text that says how a row's quarantine was resolved, else NULL.

  - name: origin
    description: >-
      For apply_rules: the source table in which the ledger counts the rows received, and from which
      quarantine takes raw text.
    arguments:
      - name: source_name
        type: string
        description: The source.
      - name: table_name
        type: string
        description: Its table, which has the model's key.
      - name: amount
        type: column
        description: Its money.
      - name: payload
        type: column
        description: The row's raw text.
      - name: file
        type: column
        description: The file that the row came in.
      - name: line
        type: column
        description: Its line in that file.
      - name: loaded_at
        type: column
        description: When it was loaded.
      - name: current
        type: string
        description: >-
          A SQL condition that is false for a row that was superseded or marks a deletion.
      - name: amount_type
        type: string
        description: The type that `amount` is read as. The default is money.
      - name: deleted
        type: string
        description: A SQL condition that is true for a row that marks a deletion.

  - name: test_rules_hold
    description: >-
      One test for all the rules of a model that calls apply_rules. A broken rule warns, and above
      its tolerance its tier applies.
    arguments:
      - name: model
        type: relation
        description: The relation under test. dbt fills it in.
