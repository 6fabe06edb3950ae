models:
  - name: stg_olist__orders
    description: >
      One row an order received, typed. `was_approved`, `was_shipped` and `was_delivered` tell a
      missing time from an unreadable one.
    config:
      meta: {grain: [order_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__orders_rules
      - vouch.unique_key:
          name: stg_olist__orders_grain
          arguments: {columns: [order_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__orders_conserves_raw
          arguments:
            to: source('olist', 'orders')
            to_where: _is_current
      - row_count_is_steady:
          name: orders_row_count_steady
      - null_rates_are_steady:
          name: orders_null_rates_steady
          arguments:
            columns:
              - order_id
              - customer_id
              - order_status
              - purchased_at
              - promised_at

  - name: stg_olist__order_items
    description: One row an order line received, typed.
    config:
      meta: {grain: [order_id, order_item_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__order_items_rules
      - vouch.unique_key:
          name: stg_olist__order_items_grain
          arguments: {columns: [order_id, order_item_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__order_items_conserves_raw
          arguments:
            to: source('olist', 'order_items')
            to_where: _is_current
            amounts: {price_brl: price, freight_value_brl: freight_value}
      - row_count_is_steady:
          name: order_items_row_count_steady
      - null_rates_are_steady:
          name: order_items_null_rates_steady
          arguments:
            columns:
              - order_id
              - order_item_id
              - product_id
              - seller_id
              - ship_by_at
              - price_brl
              - freight_value_brl

  - name: stg_olist__order_payments
    description: One row a payment received, typed.
    config:
      meta: {grain: [order_id, payment_sequential]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__order_payments_rules
      - vouch.unique_key:
          name: stg_olist__order_payments_grain
          arguments: {columns: [order_id, payment_sequential]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__order_payments_conserves_raw
          arguments:
            to: source('olist', 'order_payments')
            to_where: _is_current
            amounts: {payment_value_brl: payment_value}
      - row_count_is_steady:
          name: order_payments_row_count_steady
      - null_rates_are_steady:
          name: order_payments_null_rates_steady
          arguments:
            columns:
              - order_id
              - payment_sequential
              - payment_type
              - payment_installments
              - payment_value_brl

  - name: stg_olist__order_reviews
    description: One row a review and order received, typed. The reviewer's own words stay in raw.
    config:
      meta: {grain: [review_id, order_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__order_reviews_rules
      - vouch.unique_key:
          name: stg_olist__order_reviews_grain
          arguments: {columns: [review_id, order_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__order_reviews_conserves_raw
          arguments:
            to: source('olist', 'order_reviews')
            to_where: _is_current
      - row_count_is_steady:
          name: order_reviews_row_count_steady
      - null_rates_are_steady:
          name: order_reviews_null_rates_steady
          arguments: {columns: [review_id, order_id, review_score, asked_at, answered_at]}

  - name: stg_olist__customers
    description: One row a customer record received.
    config:
      meta: {grain: [customer_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__customers_rules
      - vouch.unique_key:
          name: stg_olist__customers_grain
          arguments: {columns: [customer_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__customers_conserves_raw
          arguments:
            to: source('olist', 'customers')
            to_where: _is_current
      - row_count_is_steady:
          name: customers_row_count_steady
      - null_rates_are_steady:
          name: customers_null_rates_steady
          arguments: {columns: [customer_id, customer_unique_id, zip_prefix, city, state]}

  - name: stg_olist__products
    description: One row a product received, typed.
    config:
      meta: {grain: [product_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__products_rules
      - vouch.unique_key:
          name: stg_olist__products_grain
          arguments: {columns: [product_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__products_conserves_raw
          arguments:
            to: source('olist', 'products')
            to_where: _is_current
      - row_count_is_steady:
          name: products_row_count_steady
      - null_rates_are_steady:
          name: products_null_rates_steady
          arguments:
            columns: [product_id, category_portuguese, weight_g, length_cm, height_cm, width_cm]

  - name: stg_olist__sellers
    description: One row a seller received.
    config:
      meta: {grain: [seller_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__sellers_rules
      - vouch.unique_key:
          name: stg_olist__sellers_grain
          arguments: {columns: [seller_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__sellers_conserves_raw
          arguments:
            to: source('olist', 'sellers')
            to_where: _is_current
      - row_count_is_steady:
          name: sellers_row_count_steady
      - null_rates_are_steady:
          name: sellers_null_rates_steady
          arguments: {columns: [seller_id, zip_prefix, city, state]}

  - name: stg_olist__category_translations
    description: One row a category name received.
    config:
      meta: {grain: [category_portuguese]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__category_translations_rules
      - vouch.unique_key:
          name: stg_olist__category_translations_grain
          arguments: {columns: [category_portuguese]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__category_translations_conserves_raw
          arguments:
            to: source('olist', 'product_category_name_translation')
            to_where: _is_current
      - row_count_is_steady:
          name: category_translations_row_count_steady
      - null_rates_are_steady:
          name: category_translations_null_rates_steady
          arguments: {columns: [category_portuguese, category_english]}

  - name: stg_olist__geolocation
    description: One row a point received, typed and flagged when outside Brazil. Repeats stay.
    config:
      meta: {grain: [_row_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__geolocation_rules
      - vouch.unique_key:
          name: stg_olist__geolocation_grain
          arguments: {columns: [_row_id]}
      - vouch.conserves:
          name: stg_olist__geolocation_conserves_raw
          arguments:
            to: source('olist', 'geolocation')
            to_where: _is_current
      - row_count_is_steady:
          name: geolocation_row_count_steady
      - null_rates_are_steady:
          name: geolocation_null_rates_steady
          arguments: {columns: [zip_prefix, latitude, longitude, city, state]}

  - name: stg_olist__finance_ledger
    description: One row a month of Finance's ledger, typed.
    config:
      meta: {grain: [month], owner: finance}
    data_tests:
      - vouch.rules_hold:
          name: stg_olist__finance_ledger_rules
      - vouch.unique_key:
          name: stg_olist__finance_ledger_grain
          arguments: {columns: [month]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_olist__finance_ledger_conserves_raw
          arguments:
            to: source('olist', 'finance_ledger')
            to_where: _is_current
            amounts: {revenue_brl: revenue_brl}
