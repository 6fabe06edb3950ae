models:
  - name: dim_date
    description: One row a day, from the first to the last time on any order, line or review.
    config:
      meta:
        grain: [date_day]
        derived: [month_start, quarter_start, year_number, month_number, weekday_number]
        thresholds: {vanished: 50%}
    data_tests:
      - vouch.unique_key:
          name: dim_date_grain
          arguments: {columns: [date_day]}
      - vouch.row_count:
          name: dim_date_not_empty
          arguments: {min: 1}
      - vouch.in_sequence:
          name: dim_date_has_no_gaps
          arguments: {column_name: date_day, step: 1 day}
      - vouch.holds:
          name: dim_date_parts_agree
          arguments:
            expression: >-
              month_start = make_date(year_number, month_number, 1) and date_day between month_start
              and last_day(month_start) and quarter_start = make_date(year_number, month_number -
              (month_number - 1) % 3, 1)
      - vouch.reconciles:
          name: dim_date_starts_by_the_first_order
          arguments:
            to: ref('fct_orders')
            operator: <=
            measures: [min(date_day)]
            to_measures: [cast(min(purchased_at) as date)]
      - vouch.reconciles:
          name: dim_date_reaches_the_last_order
          arguments:
            to: ref('fct_orders')
            operator: ">="
            measures: [max(date_day)]
            to_measures: ["cast(max(greatest(purchased_at, promised_at)) as date)"]
    columns:
      - name: date_day
        data_type: date
        description: The calendar day.
        constraints: [{type: not_null}]
      - name: month_start
        data_type: date
        description: "{{ doc('month') }}"
        constraints: [{type: not_null}]
      - name: quarter_start
        data_type: date
        description: The first day of the calendar quarter.
        constraints: [{type: not_null}]
      - name: year_number
        data_type: integer
        description: The calendar year, such as 2018.
        constraints: [{type: not_null}]
      - name: month_number
        data_type: integer
        description: The month, from 1 for January to 12.
        constraints: [{type: not_null}]
      - name: weekday_number
        data_type: integer
        description: The day of the week, from 1 for Monday to 7 for Sunday.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
