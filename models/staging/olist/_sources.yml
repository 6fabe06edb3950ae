sources:
  - name: olist
    description: >
      Full exports of the marketplace, as text. A new delivery of a table supersedes its last one.
      Each table also has the provenance columns listed in docs/deliveries.md.
    schema: "{{ 'raw' if target.schema == 'main' else target.schema ~ '_raw' }}"
    config:
      loaded_at_field: _loaded_at
      tags: [olist]
      meta: {owner: marketplace-data, system_of_record: Olist marketplace, grain: [_file, _line]}
    tables:
      - name: orders
        description: One row an order.
        config:
          meta: {entity: marketplace order, key: [order_id], aliases: [olist_orders_dataset]}
          freshness: &daily
            warn_after: {count: 1, period: day}
            error_after: {count: 2, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_orders_fresh}
          - vouch.unique_key:
              name: raw_orders_key
              arguments: {columns: [order_id]}
              config: {where: _is_current}
        columns:
          - name: order_id
          - name: customer_id
          - name: order_status
          - {name: order_purchase_timestamp, config: &timestamp {meta: {kind: timestamp}}}
          - {name: order_approved_at, config: *timestamp}
          - {name: order_delivered_carrier_date, config: *timestamp}
          - {name: order_delivered_customer_date, config: *timestamp}
          - {name: order_estimated_delivery_date, config: *timestamp}

      - name: order_items
        description: One row a unit sold on an order.
        config:
          meta:
            entity: marketplace order line
            key: [order_id, order_item_id]
            aliases: [olist_order_items_dataset]
          freshness: *daily
        data_tests:
          - vouch.source_fresh: {name: raw_order_items_fresh}
          - vouch.unique_key:
              name: raw_order_items_key
              arguments: {columns: [order_id, order_item_id]}
              config: {where: _is_current}
        columns:
          - name: order_id
          - {name: order_item_id, config: &number {meta: {kind: number}}}
          - name: product_id
          - name: seller_id
          - {name: shipping_limit_date, config: *timestamp}
          - {name: price, config: &brl {meta: {kind: number, currency: BRL}}}
          - {name: freight_value, config: *brl}

      - name: order_payments
        description: One row a means of payment used on an order.
        config:
          meta:
            entity: marketplace payment
            key: [order_id, payment_sequential]
            aliases: [olist_order_payments_dataset]
          freshness: *daily
        data_tests:
          - vouch.source_fresh: {name: raw_order_payments_fresh}
          - vouch.unique_key:
              name: raw_order_payments_key
              arguments: {columns: [order_id, payment_sequential]}
              config: {where: _is_current}
        columns:
          - name: order_id
          - {name: payment_sequential, config: *number}
          - name: payment_type
          - {name: payment_installments, config: *number}
          - {name: payment_value, config: *brl}

      - name: customers
        description: One row the buyer of an order. A person has a new `customer_id` on each order.
        config:
          meta:
            entity: marketplace customer
            key: [customer_id]
            aliases: [olist_customers_dataset]
          freshness: &weekly
            warn_after: {count: 7, period: day}
            error_after: {count: 14, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_customers_fresh}
          - vouch.unique_key:
              name: raw_customers_key
              arguments: {columns: [customer_id]}
              config: {where: _is_current}
        columns:
          - name: customer_id
          - name: customer_unique_id
          - name: customer_zip_code_prefix
          - name: customer_city
          - name: customer_state

      - name: products
        description: One row a product. Two column names are misspelled at the source.
        config:
          meta: {entity: marketplace product, key: [product_id], aliases: [olist_products_dataset]}
          freshness: *weekly
        data_tests:
          - vouch.source_fresh: {name: raw_products_fresh}
          - vouch.unique_key:
              name: raw_products_key
              arguments: {columns: [product_id]}
              config: {where: _is_current}
        columns:
          - name: product_id
          - name: product_category_name
          - name: product_name_lenght
            config: {meta: {kind: number, aliases: [product_name_length]}}
          - name: product_description_lenght
            config: {meta: {kind: number, aliases: [product_description_length]}}
          - {name: product_photos_qty, config: *number}
          - {name: product_weight_g, config: *number}
          - {name: product_length_cm, config: *number}
          - {name: product_height_cm, config: *number}
          - {name: product_width_cm, config: *number}

      - name: sellers
        description: One row a seller.
        config:
          meta: {entity: marketplace seller, key: [seller_id], aliases: [olist_sellers_dataset]}
          freshness: *weekly
        data_tests:
          - vouch.source_fresh: {name: raw_sellers_fresh}
          - vouch.unique_key:
              name: raw_sellers_key
              arguments: {columns: [seller_id]}
              config: {where: _is_current}
        columns:
          - name: seller_id
          - name: seller_zip_code_prefix
          - name: seller_city
          - name: seller_state

      - name: order_reviews
        description: One row a review of an order. One review can cover several orders.
        config:
          meta:
            entity: marketplace review
            key: [review_id, order_id]
            aliases: [olist_order_reviews_dataset]
          freshness:
            warn_after: {count: 7, period: day}
            error_after: {count: 30, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_order_reviews_fresh}
          - vouch.unique_key:
              name: raw_order_reviews_key
              arguments: {columns: [review_id, order_id]}
              config: {where: _is_current}
        columns:
          - name: review_id
          - name: order_id
          - {name: review_score, config: *number}
          - name: review_comment_title
          - name: review_comment_message
          - {name: review_creation_date, config: *timestamp}
          - {name: review_answer_timestamp, config: *timestamp}

      - name: geolocation
        description: One row a point seen in a zip prefix. It has no key, so repeats are normal.
        config:
          meta: {entity: zip location, aliases: [olist_geolocation_dataset]}
          freshness: &monthly
            warn_after: {count: 30, period: day}
            error_after: {count: 90, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_geolocation_fresh}
        columns:
          - name: geolocation_zip_code_prefix
          - {name: geolocation_lat, config: *number}
          - {name: geolocation_lng, config: *number}
          - name: geolocation_city
          - name: geolocation_state

      - name: product_category_name_translation
        description: One row a Portuguese category name, with its English name.
        config:
          meta: {entity: product category, key: [product_category_name]}
          freshness: *monthly
        data_tests:
          - vouch.source_fresh: {name: raw_product_category_name_translation_fresh}
          - vouch.unique_key:
              name: raw_product_category_name_translation_key
              arguments: {columns: [product_category_name]}
              config: {where: _is_current}
        columns:
          - name: product_category_name
          - name: product_category_name_english

      - name: finance_ledger
        description: One row a month, with the revenue that Finance has booked for it.
        config:
          meta:
            entity: booked revenue
            key: [month]
            system_of_record: General ledger
            owner: finance
            optional: true
          freshness:
            warn_after: {count: 35, period: day}
            error_after: {count: 70, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_finance_ledger_fresh}
        columns:
          - {name: month, config: {meta: {kind: date}}}
          - {name: revenue_brl, config: *brl}
