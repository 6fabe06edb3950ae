macros:
  - name: test_reconciles
    description: >-
      Aggregates of the model agree with those of another relation, overall or group by group. {{
      doc("vouch_test_arguments") }}
    arguments:
      - &model
        name: model
        type: relation
        description: The relation under test. dbt fills it in.
      - name: column_name
        type: column
        description: The column to judge. dbt fills it in when the test is under a column.
      - &reconciles_to
        name: to
        type: relation
        description: The relation to compare with.
      - name: measures
        type: list[string]
        description: SQL aggregates. The default is count(*).
      - name: tolerance
        type: any
        description: The share of the other side's figure by which ours may differ.
      - name: within
        type: float
        description: The amount by which it may differ.
      - name: operator
        type: string
        description: How ours compares with theirs. The default is =.
      - name: to_measures
        type: list[string]
        description: The other side's aggregates, where they differ.
      - name: to_group_by
        type: list[string]
        description: The other side's groups, where they differ.
      - &to_where
        name: to_where
        type: string
        description: A SQL condition that picks the rows of `to`.
      - name: optional
        type: bool
        description: Whether an empty other side is no_data, and not a failure.

  - name: test_same_rows
    description: >-
      The model and another relation hold the same rows, copy for copy. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *reconciles_to
      - name: columns
        type: any
        description: >-
          A list of the columns to compare, or a map of ours to theirs. The default is all.
      - name: exclude
        type: list[string]
        description: Columns to leave out.
      - name: key
        type: list[string]
        description: The columns by which an extra and a missing row are one changed row.
      - name: round
        type: dict[string, integer]
        description: Columns with the number of decimals at which they are compared.
      - *to_where

  - name: test_conserves
    description: >-
      Every row and cent that came in is in the model or was set aside. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - name: to
        type: relation
        description: The relation that the rows came from.
      - *to_where
      - name: amounts
        type: dict[string, string]
        description: >-
          Each of the model's money columns with its name in `to`, where it may be text.
      - name: set_aside
        type: relation
        description: The relation that holds the rows that were set aside.
      - name: set_aside_where
        type: string
        description: A SQL condition that picks those rows.
      - name: type
        type: string
        description: >-
          How the amounts of `to` are read: money, which is the default, or decimal(p,s).
