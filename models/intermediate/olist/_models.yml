models:
  - name: int_sales__order_items_joined
    description: One row an order line, with the flags that decide whether its revenue is verified.
    config:
      meta: {grain: [order_id, order_item_id], headline: Olist revenue (BRL)}
    data_tests:
      - vouch.rules_hold:
          name: int_sales__order_items_joined_rules
      - vouch.unique_key:
          name: int_sales__order_items_joined_grain
          arguments: {columns: [order_id, order_item_id]}
      - vouch.conserves:
          name: int_sales__order_items_joined_conserves_staging
          arguments:
            to: ref('stg_olist__order_items')
            to_where: not is_quarantined
            amounts: {price_brl: price_brl, freight_value_brl: freight_value_brl}

  - name: int_customers__prep
    description: >
      One row a customer record and its order. Olist issues a new `customer_id` for each order, so
      `user_sk` hashes `customer_unique_id`, and `order_sequence_number` counts the person's orders.
    config:
      meta: {grain: [customer_id, order_id]}
    data_tests:
      - vouch.rules_hold:
          name: int_customers__prep_rules
      - vouch.unique_key:
          name: int_customers__prep_grain
          arguments: {columns: [customer_id, order_id]}
          config: {where: order_id is not null}
      - vouch.holds:
          name: int_customers__prep_numbers_known_orders
          arguments:
            expression: >-
              (order_sequence_number is not null) = (user_sk is not null and order_id is not null)
      - vouch.reconciles:
          name: int_customers__prep_has_every_customer
          arguments:
            to: ref('stg_olist__customers')
            to_where: not is_quarantined
            measures: [count(distinct customer_id)]
            to_measures: [count(*)]

  - name: int_orders__reconciled
    description: >
      One row an order, with the totals of its lines and payments, and notes on what is odd.
    config:
      meta: {grain: [order_id], moving: [has_steps_out_of_order]}
    data_tests:
      - vouch.rules_hold:
          name: int_orders__reconciled_rules
      - vouch.unique_key:
          name: int_orders__reconciled_grain
          arguments: {columns: [order_id]}
      - vouch.conserves:
          name: int_orders__reconciled_conserves_staging
          arguments: {to: ref('stg_olist__orders'), to_where: not is_quarantined}

  - name: int_products__enriched
    description: >
      One row a product. Its category is the English name, else the Portuguese, else `Unknown`.
    config:
      meta: {grain: [product_id]}
    data_tests:
      - vouch.rules_hold:
          name: int_products__enriched_rules
      - vouch.unique_key:
          name: int_products__enriched_grain
          arguments: {columns: [product_id]}
      - vouch.conserves:
          name: int_products__enriched_conserves_staging
          arguments: {to: ref('stg_olist__products'), to_where: not is_quarantined}

  - name: int_geolocation__centroids
    description: >
      One row a zip prefix, with the mean of its points in Brazil and its most common place.
    config:
      meta: {grain: [zip_prefix]}
    data_tests:
      - vouch.rules_hold:
          name: int_geolocation__centroids_rules
      - vouch.unique_key:
          name: int_geolocation__centroids_grain
          arguments: {columns: [zip_prefix]}
      - vouch.holds:
          name: int_geolocation__centroids_needs_a_valid_point
          arguments:
            expression: >-
              valid_point_count <= point_count and (latitude is null) = (valid_point_count = 0)
      - vouch.reconciles:
          name: int_geolocation__centroids_has_every_prefix
          arguments:
            to: ref('stg_olist__geolocation')
            to_where: not is_quarantined
            measures: [count(*)]
            to_measures: [count(distinct zip_prefix)]
