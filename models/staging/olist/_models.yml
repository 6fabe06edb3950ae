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
