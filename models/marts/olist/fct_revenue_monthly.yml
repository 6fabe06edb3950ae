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
           year_on_year_change, year_to_date_revenue_brl, net_sales_brl, cancelled_revenue_brl]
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
              - sum(net_sales_brl)
              - sum(cancelled_revenue_brl)
              - sum(verified_revenue_brl)
              - sum(at_risk_revenue_brl)
            to_measures:
              - count(distinct order_id)
              - coalesce(sum(price_brl), 0)
              - coalesce(sum(net_sales_brl), 0)
              - coalesce(sum(price_brl - net_sales_brl), 0)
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
        description: "{{ doc('month') }}"
        constraints: [{type: not_null}]
      - name: is_complete
        data_type: boolean
        description: >-
          True when the data has passed the month's end, since a later month has an order.
        constraints: [{type: not_null}]
      - name: order_count
        data_type: bigint
        description: The number of orders placed in the month, whatever their status.
        constraints: [{type: not_null}]
      - name: orders_with_items
        data_type: bigint
        description: The number of the month's orders that have at least one line.
        constraints: [{type: not_null}]
      - name: revenue_brl
        data_type: decimal(18, 2)
        description: >-
          Total revenue: item prices whatever the order's status, without freight, in BRL.
        constraints: [{type: not_null}]
      - name: net_sales_brl
        data_type: decimal(18, 2)
        description: >-
          {{ doc('olist_net_sales') }} A late cancellation lowers an earlier month.
        constraints: [{type: not_null}]
      - name: cancelled_revenue_brl
        data_type: decimal(18, 2)
        description: >-
          The revenue of cancelled and unavailable orders, in BRL. With net sales it makes revenue.
        constraints: [{type: not_null}]
      - name: verified_revenue_brl
        data_type: decimal(18, 2)
        description: The part of revenue that is on verified lines, in BRL.
        constraints: [{type: not_null}]
      - name: at_risk_revenue_brl
        data_type: decimal(18, 2)
        description: The part of revenue that is on lines which are not verified, in BRL.
        constraints: [{type: not_null}]
      - name: average_order_value_brl
        data_type: decimal(18, 2)
        description: >-
          Revenue for each order that has a line, in BRL. NULL for a month with no such order.
      - name: month_on_month_change
        data_type: double
        description: >-
          Revenue's change from the month before, as a share: 0.1 is 10% more. NULL for an
          incomplete month, or when the month before has no revenue.
      - name: year_on_year_change
        data_type: double
        description: >-
          Revenue's change from the same month a year before, as a share: 0.1 is 10% more. NULL for
          an incomplete month, or when that month has no revenue.
      - name: year_to_date_revenue_brl
        data_type: decimal(18, 2)
        description: >-
          Revenue from January to the end of this month, in BRL. NULL for an incomplete month.
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
