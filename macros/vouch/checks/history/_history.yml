macros:
  - name: test_schema_unchanged
    description: >-
      The columns and their types are as they were in the last run that passed. {{
      doc("vouch_test_arguments") }}
    arguments:
      - &model
        name: model
        type: relation
        description: The relation under test. dbt fills it in.

  - name: test_closed_periods_unchanged
    description: >-
      Each period that had ended by the last run that passed keeps its figure. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - &column_name
        name: column_name
        type: column
        description: The column to judge. dbt fills it in when the test is under a column.
      - name: expression
        type: string
        description: A SQL aggregate of each period's rows. The default is count(*).
      - name: period
        type: string
        description: One of hour, day, week, month, quarter and year.
      - name: within
        type: float
        description: The amount by which it may change.
      - name: timezone
        type: string
        description: The zone of times that carry none, such as Asia/Tokyo. The default is UTC.
      - name: finished_by
        type: string
        description: >-
          Whether a period ends when the `clock` has passed it, which is the default, or when a row
          of the `data` has.

  - name: test_stays_steady
    description: >-
      A figure stays in the range that it had in the last versions that passed. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - name: columns
        type: list[string]
        description: The columns to judge.
      - name: measure
        type: string
        description: >-
          One of row_count, null_share, distinct_count, distinct_share, sum, mean, min, max,
          deviation, quantile and correlation.
      - name: expression
        type: string
        description: A SQL aggregate, in place of a measure.
      - name: max_change
        type: any
        description: The share by which the range is widened.
      - name: within
        type: float
        description: The amount by which it is widened, if that is more.
      - name: version
        type: column
        description: >-
          A column that numbers the loads, of which the latest is measured. By default each run is a
          version.
      - name: min_history
        type: integer
        description: How many versions it needs before it judges. The default is 5.
      - name: window
        type: integer
        description: How many versions make the range. The default is 10.
