models:
  - name: fct_orders
    description: One row an order, also one with no lines.
    config:
      meta:
        grain: [order_id]
        event_time: purchased_at
        money: [freight_value_brl, paid_brl]
        moving: [order_status]
        # As long as the feed may be silent, however far apart a small shop's orders have been.
        thresholds: {standstill_hours: 48}
        derived:
          [order_sequence_number, is_repeat, is_late, item_count, revenue_brl,
           verified_revenue_brl, freight_value_brl, paid_brl, payment_difference_brl,
           payment_status, has_no_delivery_date, is_overdue, days_overdue, net_sales_brl]
    data_tests:
      - vouch.unique_key:
          name: fct_orders_grain
          arguments: {columns: [order_id]}
      - vouch.row_count:
          name: fct_orders_not_empty
          arguments: {min: 1}
      - vouch.conserves:
          name: fct_orders_conserves_raw
          arguments:
            to: source('olist', 'orders')
            to_where: _is_current
            set_aside: ref('stg_olist__orders')
            set_aside_where: is_quarantined
      - vouch.references:
          name: fct_orders_status_known
          arguments: {column_name: order_status, to: ref('order_statuses'), field: order_status}
      - vouch.references:
          name: fct_orders_customer_known
          arguments: {column_name: user_sk, to: ref('dim_customers'), field: user_sk}
          config: {severity: warn}
      - vouch.references:
          name: fct_orders_state_known
          arguments: {column_name: customer_state, to: ref('brazilian_states'), field: state}
          config: {where: not has_unknown_customer}
      - vouch.no_swings:
          name: revenue_swing_over_30_percent
          description: >
            A finished month's revenue is within 30% of the month before, if that had 100 orders.
          arguments:
            column_name: purchased_at
            expression: sum(revenue_brl)
            max_change: 30%
            min_rows: 100
            finished_by: data
            allow_null: true
            owner: finance
      - vouch.no_swings:
          name: revenue_swing_over_200_percent
          description: >
            A finished month's revenue is at most three times that of the month before, if that had
            100 orders.
          arguments:
            column_name: purchased_at
            expression: sum(revenue_brl)
            max_change: 200%
            min_rows: 100
            finished_by: data
            allow_null: true
            owner: finance
            tier: stop
      - vouch.closed_periods_unchanged:
          name: closed_months_unchanged
          description: Each closed month's revenue is as it was last published.
          arguments:
            {column_name: purchased_at, expression: sum(revenue_brl), finished_by: data, owner: finance}
      - vouch.same_rows:
          name: fct_orders_match_staging
          arguments:
            to: ref('stg_olist__orders')
            to_where: not is_quarantined
            key: [order_id]
            columns:
              - order_id
              - customer_id
              - order_status
              - purchased_at
              - approved_at
              - shipped_at
              - delivered_at
              - promised_at
      - vouch.reconciles:
          name: fct_orders_total_their_lines
          arguments:
            to: ref('fct_order_items')
            to_where: not has_unknown_order
            group_by: order_id
            measures:
              - sum(item_count)
              - sum(revenue_brl)
              - sum(net_sales_brl)
              - sum(verified_revenue_brl)
              - sum(freight_value_brl)
            to_measures:
              - count(*)
              - coalesce(sum(price_brl), 0)
              - coalesce(sum(net_sales_brl), 0)
              - coalesce(sum(price_brl) filter (where is_verified), 0)
              - coalesce(sum(freight_value_brl), 0)
          config: {where: not has_no_items or revenue_brl <> 0}
      - vouch.reconciles:
          name: fct_orders_total_their_payments
          arguments:
            to: ref('fct_payments')
            to_where: not has_unknown_order
            group_by: order_id
            measures: [sum(paid_brl)]
            to_measures: ["coalesce(sum(payment_value_brl), 0)"]
          config: {where: not has_no_payment or paid_brl <> 0}
      - vouch.compares:
          name: fct_orders_payments_add_up
          arguments:
            columns: [revenue_brl, freight_value_brl, payment_difference_brl]
            to: paid_brl
      - vouch.holds:
          name: fct_orders_overdue_are_still_awaited
          description: An overdue order is at least a day past its promise, and has not arrived.
          arguments:
            expression: >-
              case when is_overdue then days_overdue > 0 and promised_at < _dbt_updated_at and
              has_no_delivery_date and is_late is null else days_overdue is null end
    columns:
      - name: order_id
        data_type: string
        description: Olist's id for the order.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: >-
          The id that Olist issued to the buyer for this one order. NULL when it was not delivered.
      - name: user_sk
        data_type: string
        description: >-
          The person who ordered, which joins to `dim_customers`. NULL when `has_unknown_customer`
          is true.
      - name: order_sequence_number
        data_type: bigint
        description: >-
          1 for a person's first order and 2 for the next, with no gaps or ties. NULL when the
          person is unknown.
      - name: is_repeat
        data_type: boolean
        description: True when the person had ordered before. NULL when the person is unknown.
      - name: customer_zip_prefix
        data_type: string
        description: >-
          The first five digits of the postal code that the order went to. NULL when the customer is
          unknown, or has none.
      - name: customer_state
        data_type: string
        description: "{{ doc('olist_customer_state') }}"
      - name: order_status
        data_type: string
        description: "{{ doc('olist_order_status') }}"
      - name: purchased_at
        data_type: timestamp
        description: "{{ doc('olist_purchased_at') }}"
      - name: approved_at
        data_type: timestamp
        description: >-
          When the payment was approved, in UTC. NULL until then, or when the time was unreadable.
      - name: shipped_at
        data_type: timestamp
        description: >-
          When the order was handed to the carrier, in UTC. NULL until then, or when the time was
          unreadable.
      - name: delivered_at
        data_type: timestamp
        description: >-
          When the customer got the order, in UTC. NULL until then, or when the time was unreadable.
      - name: promised_at
        data_type: timestamp
        description: >-
          The start of the day promised for delivery, in UTC. NULL when it was missing or
          unreadable.
      - name: is_late
        data_type: boolean
        description: "{{ doc('olist_is_late') }}"
      - name: is_overdue
        data_type: boolean
        description: >-
          True when the promised day has passed, and the order is neither delivered, cancelled nor
          unavailable. It is judged on the day of the newest event of any order.
        constraints: [{type: not_null}]
      - name: days_overdue
        data_type: bigint
        description: >-
          Calendar days from the promised day to the newest event of any order. NULL unless
          `is_overdue` is true.
      - name: item_count
        data_type: bigint
        description: The number of the order's lines, each of which is one unit.
        constraints: [{type: not_null}]
      - name: revenue_brl
        data_type: decimal(18, 2)
        description: The sum of the lines' prices whatever the status, without freight, in BRL.
        constraints: [{type: not_null}]
      - name: net_sales_brl
        data_type: decimal(18, 2)
        description: "{{ doc('olist_net_sales') }}"
        constraints: [{type: not_null}]
      - name: verified_revenue_brl
        data_type: decimal(18, 2)
        description: The part of revenue that is on verified lines, in BRL.
        constraints: [{type: not_null}]
      - name: freight_value_brl
        data_type: decimal(18, 2)
        description: The sum of the lines' freight, in BRL.
        constraints: [{type: not_null}]
      - name: paid_brl
        data_type: decimal(18, 2)
        description: The sum of the order's payments, in BRL.
        constraints: [{type: not_null}]
      - name: payment_difference_brl
        data_type: decimal(18, 2)
        description: >-
          Payments less prices and freight, in BRL. It is positive when the order is overpaid.
        constraints: [{type: not_null}]
      - name: payment_status
        data_type: string
        description: To the cent, one of paid in full, paid with no items, unpaid, overpaid and underpaid.
        constraints: [{type: not_null}]
      - name: has_unverified_items
        data_type: boolean
        description: >-
          True when one of the order's lines is not verified. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_steps_out_of_order
        data_type: boolean
        description: >-
          True when purchase, approval, hand-over and delivery are not in that order. A note: the
          row stays verified.
        constraints: [{type: not_null}]
      - name: has_no_delivery_date
        data_type: boolean
        description: >-
          True when no delivery date was given, which is normal while the order is on its way.
        constraints: [{type: not_null}]
      - name: has_no_purchase_date
        data_type: boolean
        description: >-
          True when the purchase time is missing or unreadable. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_no_items
        data_type: boolean
        description: >-
          True when the order has no lines. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_no_payment
        data_type: boolean
        description: >-
          True when the order has no payment. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_payment_difference
        data_type: boolean
        description: >-
          True when payments differ from prices plus freight by more than 0.01 BRL. A note: the row
          stays verified.
        constraints: [{type: not_null}]
      - name: has_unknown_customer
        data_type: boolean
        description: >-
          True when the buyer is not a known person. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_unreadable_value
        data_type: boolean
        description: "{{ doc('has_unreadable_value') }}"
        constraints: [{type: not_null}]
      - name: is_verified
        data_type: boolean
        description: "{{ doc('is_verified') }}"
        constraints: [{type: not_null}]
      - name: quality_issue_reason
        data_type: string
        description: "{{ doc('quality_issue_reason') }}"
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]

unit_tests:
  - name: an_order_is_late_by_calendar_day
    model: fct_orders
    given:
      - input: ref('int_orders__reconciled')
        rows:
          - {order_id: that_night, promised_at: "2026-01-10", delivered_at: "2026-01-10 23:59:59"}
          - {order_id: next_day, promised_at: "2026-01-10", delivered_at: "2026-01-11 00:00:00"}
          - {order_id: on_its_way, promised_at: "2026-01-10"}
    expect:
      rows:
        - {order_id: that_night, is_late: false}
        - {order_id: next_day, is_late: true}
        - {order_id: on_its_way, is_late: null}

  - name: an_order_is_overdue_from_the_day_after_its_promise_as_far_as_the_data_goes
    model: fct_orders
    given:
      - input: ref('int_orders__reconciled')
        format: csv
        rows: |
          order_id,order_status,promised_at,delivered_at,was_delivered,revenue_brl
          newest,delivered,2026-01-05,2026-01-10 08:00:00,true,10
          overdue,shipped,2026-01-08,,false,10
          due_today,shipped,2026-01-10,,false,10
          no_promise,shipped,,,false,10
          date_lost,delivered,2026-01-08,,false,10
          cancelled,canceled,2026-01-08,,false,10
          unavailable,unavailable,2026-01-08,,false,10
    expect:
      format: csv
      rows: |
        order_id,is_overdue,days_overdue,net_sales_brl
        newest,false,,10
        overdue,true,2,10
        due_today,false,,10
        no_promise,false,,10
        date_lost,false,,10
        cancelled,false,,0
        unavailable,false,,0
