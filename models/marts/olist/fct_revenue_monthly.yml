models:
  - name: fct_revenue_monthly
    description: >
      One row a month of purchase, with none left out. A line whose order or purchase time is
      unknown is in no month.
    config:
      meta:
        grain: [month]
        event_time: month
        money: [revenue_brl]
        derived:
          [is_complete, order_count, orders_with_items, revenue_brl, verified_revenue_brl,
           at_risk_revenue_brl, average_order_value_brl, month_on_month_change,
           year_on_year_change, year_to_date_revenue_brl]
    data_tests:
      - vouch.unique_key:
          name: fct_revenue_monthly_grain
          arguments: {columns: [month]}
      - vouch.row_count:
          name: fct_revenue_monthly_not_empty
          arguments: {min: 1}
      - vouch.in_sequence:
          name: fct_revenue_monthly_has_no_gaps
          arguments: {column_name: month, step: 1 month}
      - vouch.reconciles:
          name: fct_revenue_monthly_matches_lines
          arguments:
            to: ref('fct_order_items')
            to_where: purchased_at is not null
            group_by: month
            to_group_by: date_trunc('month', purchased_at)
            measures:
              - sum(orders_with_items)
              - sum(revenue_brl)
              - sum(verified_revenue_brl)
              - sum(at_risk_revenue_brl)
            to_measures:
              - count(distinct order_id)
              - coalesce(sum(price_brl), 0)
              - coalesce(sum(price_brl) filter (where is_verified), 0)
              - coalesce(sum(price_brl) filter (where not is_verified), 0)
          config: {where: orders_with_items > 0 or revenue_brl <> 0}
      - vouch.holds:
          name: fct_revenue_monthly_figures_agree
          description: >
            The parts add up to the total, the average times the orders is the revenue, and the year
            to date grows by each month.
          arguments:
            expression: >-
              revenue_brl = verified_revenue_brl + at_risk_revenue_brl and orders_with_items <=
              order_count and coalesce(abs(average_order_value_brl - revenue_brl /
              nullif(orders_with_items, 0)) < 0.0051, orders_with_items = 0) and
              coalesce(year_to_date_revenue_brl - revenue_brl = lag(year_to_date_revenue_brl, 1, 0)
              over (partition by year(month) order by month), not is_complete)
    columns:
      - name: month
        data_type: date
        description: The month's first day.
        constraints: [{type: not_null}]
      - name: is_complete
        data_type: boolean
        description: The data has passed the month's end, since a later month has an order.
        constraints: [{type: not_null}]
      - name: order_count
        data_type: bigint
        description: Orders placed, whatever their status.
        constraints: [{type: not_null}]
      - name: orders_with_items
        data_type: bigint
        description: Those with at least one line.
        constraints: [{type: not_null}]
      - name: revenue_brl
        data_type: decimal(18, 2)
        description: Total revenue.
        constraints: [{type: not_null}]
      - name: verified_revenue_brl
        data_type: decimal(18, 2)
        description: The part on verified lines.
        constraints: [{type: not_null}]
      - name: at_risk_revenue_brl
        data_type: decimal(18, 2)
        description: The rest.
        constraints: [{type: not_null}]
      - name: average_order_value_brl
        data_type: decimal(18, 2)
        description: Revenue for each order with a line.
      - name: month_on_month_change
        data_type: double
        description: >
          Revenue against the month before, as a share. NULL for an incomplete month, or after one
          with no revenue.
      - name: year_on_year_change
        data_type: double
        description: Revenue against the same month a year before, likewise.
      - name: year_to_date_revenue_brl
        data_type: decimal(18, 2)
        description: Revenue from January to this month. NULL for an incomplete month.
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
