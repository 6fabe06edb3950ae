macros:
  - name: test_row_count
    description: The number of rows lies between two bounds. {{ doc("vouch_test_arguments") }}
    arguments:
      - &model
        name: model
        type: relation
        description: The relation under test. dbt fills it in.
      - name: min
        type: integer
        description: The fewest rows.
      - name: max
        type: integer
        description: The most rows.

  - name: test_metric
    description: >-
      A figure that is worked out from the rows lies between two bounds. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - &column_name
        name: column_name
        type: column
        description: The column to judge. dbt fills it in when the test is under a column.
      - name: measure
        type: string
        description: >-
          One of row_count, null_share, distinct_count, distinct_share, sum, mean, min, max,
          deviation, quantile and correlation.
      - name: expression
        type: string
        description: A SQL aggregate, in place of a measure.
      - name: min
        type: any
        description: The lowest figure.
      - name: max
        type: any
        description: The highest figure.
      - name: quantile
        type: float
        description: Which quantile, from 0 to 1.
      - name: other
        type: column
        description: The second column of a correlation.

  - name: test_has_values
    description: The column is not wholly empty. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name

  - name: test_value_set
    description: The column's distinct values match a list. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - name: values
        type: list[any]
        description: The expected values.
      - name: match
        type: string
        description: >-
          Whether the column has `exactly` those, is `including` them all, or has its `most_common`
          among them.

  - name: test_distribution
    description: Each value has its expected share of the rows. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - name: shares
        type: dict[any, float]
        description: Each value with its share. Any other value is expected to have none.
      - name: within
        type: float
        description: How far a share may be off, such as 0.05.

  - name: test_has_columns
    description: The relation has the expected columns. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - name: columns
        type: any
        description: A list of names, or a map of names to types.
      - name: like
        type: relation
        description: A relation whose columns are the expected ones.
      - name: exactly
        type: bool
        description: Whether any other column fails.
      - name: in_order
        type: bool
        description: Whether each column must be in its place.
