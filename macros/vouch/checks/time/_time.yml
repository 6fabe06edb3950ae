macros:
  - name: test_fresh
    description: >-
      The latest time that is not in the future is recent. With a calendar, it ages only on working
      days. {{ doc("vouch_test_arguments") }}
    arguments:
      - &model
        name: model
        type: relation
        description: The relation under test. dbt fills it in.
      - &column_name
        name: column_name
        type: column
        description: The column to judge. dbt fills it in when the test is under a column.
      - name: within_minutes
        type: float
        description: The greatest age.
      - &timezone
        name: timezone
        type: string
        description: The zone of times that carry none, such as Asia/Tokyo. The default is UTC.
      - &working_days
        name: working_days
        type: list[string]
        description: The days of the week that count, such as [mon, tue, wed, thu, fri].
      - &holidays
        name: holidays
        type: relation
        description: A relation of dates that do not count.
      - &holiday_column
        name: holiday_column
        type: column
        description: >-
          The column of `holidays` that has the dates. The default is its only date column.

  - name: test_source_fresh
    description: >-
      A source meets its own `freshness`. It warns past warn_after, and fails past error_after or
      with no rows. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *timezone
      - *working_days
      - *holidays
      - *holiday_column

  - name: test_no_missing_periods
    description: Every period has a row. {{ doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &period
        name: period
        type: string
        description: One of hour, day, week, month, quarter and year.
      - name: start
        type: string
        description: The first period that needs one. The default is the first in the data.
      - name: through_clock
        type: bool
        description: >-
          Whether every period that has finished needs one, and not only those up to the last in the
          data.
      - *timezone
      - *working_days
      - *holidays
      - *holiday_column

  - name: test_no_anomalies
    description: >-
      Each finished period's figure is close to those of the periods before it. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &expression
        name: expression
        type: string
        description: A SQL aggregate of each period's rows. The default is count(*).
      - *period
      - name: deviations
        type: float
        description: How many standard deviations it may be off. The default is 3.
      - name: within
        type: float
        description: An amount by which it may always be off.
      - name: window
        type: integer
        description: How many periods before it are its baseline. The default is 28.
      - name: min_history
        type: integer
        description: How many periods it needs before it is judged. The default is 5.
      - *timezone
      - name: by_weekday
        type: bool
        description: >-
          Whether a day or an hour is compared with the same one of earlier weeks, once there are
          two weeks. The default is true.
      - *working_days
      - *holidays
      - *holiday_column

  - name: test_no_swings
    description: >-
      Each finished period's figure is within a share of the one before. {{
      doc("vouch_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *expression
      - *period
      - name: max_change
        type: any
        description: The share, such as 0.3 or 30%.
      - name: min_rows
        type: integer
        description: >-
          How many rows the period before needs for this one to be judged. The default is 1.
      - *timezone
      - name: finished_by
        type: string
        description: >-
          Whether a period ends when the `clock` has passed it, which is the default, or when a row
          of the `data` has.
      - *working_days
      - *holidays
      - *holiday_column
