models:
  - name: fct_order_items
    description: >
      One row a unit sold on an order, whatever the order's status. Revenue is the sum of
      `price_brl`; it is at risk where `is_verified` is false.
    config:
      meta:
        grain: [order_id, order_item_id]
        event_time: purchased_at
        money: [price_brl, freight_value_brl]
        moving: [order_status]
        derived: [net_sales_brl]
    data_tests:
      - vouch.unique_key:
          name: fct_order_items_grain
          arguments: {columns: [order_id, order_item_id]}
      - vouch.row_count:
          name: fct_order_items_not_empty
          arguments: {min: 1}
      - vouch.conserves:
          name: fct_order_items_conserves_raw
          arguments:
            to: source('olist', 'order_items')
            to_where: _is_current
            amounts: {price_brl: price, freight_value_brl: freight_value}
            set_aside: ref('stg_olist__order_items')
            set_aside_where: is_quarantined
      - vouch.references:
          name: fct_order_items_order_known
          arguments: {column_name: order_id, to: ref('fct_orders'), field: order_id}
          config: {severity: warn}
      - vouch.references:
          name: fct_order_items_product_known
          arguments: {column_name: product_id, to: ref('dim_products'), field: product_id}
          config: {severity: warn}
      - vouch.references:
          name: fct_order_items_seller_known
          arguments: {column_name: seller_id, to: ref('dim_sellers'), field: seller_id}
          config: {severity: warn}
      - little_money_is_at_risk:
          name: revenue_at_risk_under_1_percent
          description: Less than 1% of the revenue received is at risk or in quarantine.
          arguments:
            key: [order_id, order_item_id]
            amount: price_brl
            set_aside: ref('stg_olist__order_items')
            at_most: 0.009999999999
            owner: finance
            remedy: >-
              See quality.violations and quarantine.records for the lines, and have their owners
              correct them.
      - vouch.same_rows:
          name: fct_order_items_match_staging
          arguments:
            to: ref('stg_olist__order_items')
            to_where: not is_quarantined
            key: [order_id, order_item_id]
            columns:
              - order_id
              - order_item_id
              - product_id
              - seller_id
              - ship_by_at
              - price_brl
              - freight_value_brl
      - vouch.references:
          name: fct_order_items_dated_as_their_order
          arguments:
            columns: [order_id, "coalesce(purchased_at, timestamp 'epoch')"]
            to: ref('fct_orders')
            field: [order_id, "coalesce(purchased_at, timestamp 'epoch')"]
          config: {where: not has_unknown_order}
    columns:
      - name: order_id
        data_type: string
        description: >-
          {{ doc('olist_order_id') }} It is not there when `has_unknown_order` is true.
        constraints: [{type: not_null}]
      - name: order_item_id
        data_type: bigint
        description: The line's number within its order.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: >-
          The product's id as delivered, which joins to `dim_products`. NULL when there was none.
      - name: seller_id
        data_type: string
        description: >-
          The seller's id as delivered, which joins to `dim_sellers`. NULL when there was none.
      - name: order_status
        data_type: string
        description: "{{ doc('olist_order_status') }}"
      - name: purchased_at
        data_type: timestamp
        description: "{{ doc('olist_purchased_at') }}"
      - name: ship_by_at
        data_type: timestamp
        description: >-
          When the seller had to hand the line to the carrier, in UTC. NULL when it was missing or
          unreadable.
      - name: price_brl
        data_type: decimal(18, 2)
        description: >-
          The price of the unit without freight, in BRL. Its sum is revenue. NULL when it was
          missing or unreadable.
      - name: net_sales_brl
        data_type: decimal(18, 2)
        description: >-
          {{ doc('olist_net_sales') }} NULL when a price that would count was missing or unreadable.
      - name: freight_value_brl
        data_type: decimal(18, 2)
        description: >-
          The line's share of the freight, in BRL. NULL when it was missing or unreadable.
      - name: has_missing_product
        data_type: boolean
        description: >-
          True when the product is missing, or not in the catalogue. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_invalid_price
        data_type: boolean
        description: >-
          True when the price is 0 or less, the freight is below 0, or either is unreadable. The row
          is then not verified.
        constraints: [{type: not_null}]
      - name: has_timestamp_violation
        data_type: boolean
        description: >-
          True when the order was delivered before its purchase, approval or hand-over to the
          carrier, or has the status delivered and no date. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_duplicate_review
        data_type: boolean
        description: >-
          True when one review id was received more than once for the order. The row is then not
          verified.
        constraints: [{type: not_null}]
      - name: has_unknown_order
        data_type: boolean
        description: True when the order is not in `fct_orders`. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_unknown_seller
        data_type: boolean
        description: >-
          True when the seller is missing, or not in `dim_sellers`. The row is then not verified.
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
