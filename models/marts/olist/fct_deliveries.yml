models:
  - name: fct_deliveries
    description: One row an order with a delivery date. Days are calendar days.
    config:
      meta:
        grain: [order_id]
        derived:
          [origin_state, destination_state, delivered_at, days_to_deliver, is_late, days_late,
           seller_days_late, carrier_days_late, review_score]
    data_tests:
      - vouch.unique_key:
          name: fct_deliveries_grain
          arguments: {columns: [order_id]}
      - vouch.same_rows:
          name: fct_deliveries_are_the_delivered_orders
          arguments:
            to: ref('fct_orders')
            to_where: delivered_at is not null
            key: order_id
            columns: [order_id, delivered_at, is_late, is_verified]
      - vouch.holds:
          name: fct_deliveries_delay_is_shared_out
          arguments:
            expression: >-
              is_late = (days_late > 0) and seller_days_late between 0 and days_late and
              seller_days_late + carrier_days_late = days_late
            allow_null: true
      - vouch.in_range:
          name: fct_deliveries_take_time_when_verified
          arguments: {column_name: days_to_deliver, min: 0}
          config: {where: is_verified and origin_state is not null}
    columns:
      - name: order_id
        data_type: string
        description: "{{ doc('olist_order_id') }}"
        constraints: [{type: not_null}]
      - name: origin_state
        data_type: string
        description: >-
          The two-letter code of its sellers' state, or `several`. NULL when no seller is known.
      - name: destination_state
        data_type: string
        description: "{{ doc('olist_customer_state') }}"
      - name: delivered_at
        data_type: timestamp
        description: When the order arrived, in UTC.
        constraints: [{type: not_null}]
      - name: days_to_deliver
        data_type: bigint
        description: Calendar days from purchase to delivery. NULL without a purchase time.
      - name: is_late
        data_type: boolean
        description: "{{ doc('olist_is_late') }}"
      - name: days_late
        data_type: bigint
        description: >-
          Calendar days from the promised day to delivery, or 0 when it was on time. NULL without a
          promise.
      - name: seller_days_late
        data_type: bigint
        description: >-
          The days late by which the seller missed the order's last deadline for the hand-over, or 0
          when the hand-over has no time. NULL without a promise.
      - name: carrier_days_late
        data_type: bigint
        description: The days late that are not the seller's. NULL without a promise.
      - name: review_score
        data_type: double
        description: >-
          The mean score of the order's verified reviews, from 1 to 5. NULL when it has none.
      - name: is_verified
        data_type: boolean
        description: True when every line of the order is verified.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]

unit_tests:
  - name: a_delay_is_the_sellers_only_as_far_as_the_hand_over_was_late
    model: fct_deliveries
    given:
      - input: ref('fct_orders')
        format: csv
        rows: |
          order_id,shipped_at,promised_at,delivered_at,is_late
          caught_up,2026-01-08,2026-01-10,2026-01-10 20:00:00,false
          both,2026-01-07,2026-01-10,2026-01-15,true
          seller,2026-01-09,2026-01-10,2026-01-11,true
          carrier,2026-01-02,2026-01-10,2026-01-13,true
      - input: ref('fct_order_items')
        format: csv
        rows: |
          order_id,seller_id,ship_by_at
          caught_up,south,2026-01-05
          both,south,2026-01-05
          both,north,2026-01-04
          seller,south,2026-01-05
          seller,south,2026-01-05
          carrier,north,2026-01-05
      - input: ref('dim_sellers')
        rows: [{seller_id: south, state: RS}, {seller_id: north, state: AM}]
      - {input: ref('fct_reviews'), rows: []}
    expect:
      format: csv
      rows: |
        order_id,origin_state,seller_days_late,carrier_days_late
        caught_up,RS,0,0
        both,several,2,3
        seller,RS,1,0
        carrier,AM,0,3
