models:
  - name: fct_arr_waterfall
    description: >
      One row a month, from the first start date to the last date in the data, but not past the
      clock's month. ARR is 12 times MRR, judged for each account at the month's end. A subscription
      counts from its start date up to but not including its end date.
    config:
      meta:
        grain: [month]
        event_time: month
        money: [new_arr, expansion_arr, contraction_arr, churned_arr, ending_arr]
        derived: [starting_arr, new_arr, expansion_arr, contraction_arr, churned_arr, ending_arr]
    data_tests:
      - vouch.unique_key:
          name: fct_arr_waterfall_grain
          arguments: {columns: [month]}
      - vouch.row_count:
          name: fct_arr_waterfall_not_empty
          arguments: {min: 1}
      - vouch.holds:
          name: arr_has_no_nulls_or_negatives
          arguments:
            expression: >-
              starting_arr >= 0 and new_arr >= 0 and expansion_arr >= 0 and contraction_arr >= 0 and
              churned_arr >= 0 and ending_arr >= 0
      - vouch.holds:
          name: arr_identity_holds
          arguments:
            expression: >-
              starting_arr + new_arr + expansion_arr - contraction_arr - churned_arr = ending_arr
      - vouch.holds:
          name: arr_starts_where_it_ended
          arguments: {expression: "starting_arr = lag(ending_arr, 1, 0) over (order by month)"}
      - vouch.compares:
          name: arr_churn_within_starting
          arguments: {column_name: churned_arr, operator: <=, to: starting_arr}
      - vouch.in_sequence:
          name: arr_months_have_no_gaps
          arguments: {column_name: month, step: 1 month}
      - vouch.no_swings:
          name: arr_quarterly_swing
          description: Ending ARR moves by at most 20% from one finished quarter to the next.
          arguments:
            column_name: month
            expression: max_by(ending_arr, month)
            period: quarter
            max_change: 20%
    columns:
      - name: month
        data_type: date
        description: "{{ doc('month') }}"
        constraints: [{type: not_null}]
      - name: starting_arr
        data_type: decimal(18, 2)
        description: >-
          Annual recurring revenue (ARR) at the end of the month before, in the subscriptions'
          currency a year.
        constraints: [{type: not_null}]
      - name: new_arr
        data_type: decimal(18, 2)
        description: >-
          ARR from accounts that had none a month before, returning ones included, in the
          subscriptions' currency a year.
        constraints: [{type: not_null}]
      - name: expansion_arr
        data_type: decimal(18, 2)
        description: >-
          ARR gained by accounts that already had some, in the subscriptions' currency a year.
        constraints: [{type: not_null}]
      - name: contraction_arr
        data_type: decimal(18, 2)
        description: >-
          ARR lost by accounts that still have some, in the subscriptions' currency a year. It is a
          positive amount.
        constraints: [{type: not_null}]
      - name: churned_arr
        data_type: decimal(18, 2)
        description: >-
          ARR lost by accounts that now have none, in the subscriptions' currency a year. It is a
          positive amount.
        constraints: [{type: not_null}]
      - name: ending_arr
        data_type: decimal(18, 2)
        description: >-
          ARR from the subscriptions in force at the month's end, in the subscriptions' currency a
          year.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
