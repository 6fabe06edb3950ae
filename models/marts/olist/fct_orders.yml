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
           payment_status, has_no_delivery_date]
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
              - sum(verified_revenue_brl)
              - sum(freight_value_brl)
            to_measures:
              - count(*)
              - coalesce(sum(price_brl), 0)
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
    columns:
      - name: order_id
        data_type: string
        description: The order.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: The id that Olist issued to the buyer for this one order.
      - name: user_sk
        data_type: string
        description: The person, in `dim_customers`. NULL when `has_unknown_customer` is set.
      - name: order_sequence_number
        data_type: bigint
        description: 1 for a person's first order, 2 for the next, with no gaps or ties.
      - name: is_repeat
        data_type: boolean
        description: The person had ordered before.
      - name: customer_zip_prefix
        data_type: string
        description: Where the order went.
      - name: customer_state
        data_type: string
        description: The state that the order went to.
      - name: order_status
        data_type: string
        description: One of the eight in the seed `order_statuses`.
      - name: purchased_at
        data_type: timestamp
        description: When the order was placed.
      - name: approved_at
        data_type: timestamp
        description: When its payment was approved.
      - name: shipped_at
        data_type: timestamp
        description: When it was handed to the carrier.
      - name: delivered_at
        data_type: timestamp
        description: When the customer got it.
      - name: promised_at
        data_type: timestamp
        description: The start of the day promised for delivery.
      - name: is_late
        data_type: boolean
        description: Delivered on a later calendar day than promised. NULL until delivered.
      - name: item_count
        data_type: bigint
        description: The number of lines.
        constraints: [{type: not_null}]
      - name: revenue_brl
        data_type: decimal(18, 2)
        description: The sum of the lines' prices.
        constraints: [{type: not_null}]
      - name: verified_revenue_brl
        data_type: decimal(18, 2)
        description: The part of that on verified lines.
        constraints: [{type: not_null}]
      - name: freight_value_brl
        data_type: decimal(18, 2)
        description: The sum of the lines' freight.
        constraints: [{type: not_null}]
      - name: paid_brl
        data_type: decimal(18, 2)
        description: The sum of the payments.
        constraints: [{type: not_null}]
      - name: payment_difference_brl
        data_type: decimal(18, 2)
        description: Payments less price and freight.
        constraints: [{type: not_null}]
      - name: payment_status
        data_type: string
        description: To the cent, one of paid in full, paid with no items, unpaid, overpaid and underpaid.
        constraints: [{type: not_null}]
      - name: has_unverified_items
        data_type: boolean
        description: A line is not verified, and so neither is the order.
        constraints: [{type: not_null}]
      - name: has_steps_out_of_order
        data_type: boolean
        description: Purchase, approval, hand-over and delivery are not in that order. A note.
        constraints: [{type: not_null}]
      - name: has_no_delivery_date
        data_type: boolean
        description: No delivery date was given, which is normal while the order is on its way.
        constraints: [{type: not_null}]
      - name: has_no_purchase_date
        data_type: boolean
        description: The purchase time is missing or unreadable. A note.
        constraints: [{type: not_null}]
      - name: has_no_items
        data_type: boolean
        description: The order has no lines. A note.
        constraints: [{type: not_null}]
      - name: has_no_payment
        data_type: boolean
        description: The order has no payment. A note.
        constraints: [{type: not_null}]
      - name: has_payment_difference
        data_type: boolean
        description: Payments differ from price plus freight by more than 0.01. A note.
        constraints: [{type: not_null}]
      - name: has_unknown_customer
        data_type: boolean
        description: The buyer is not a known person. A note.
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
