models:
  - name: fct_atlasmart_sales
    description: One row a paid order line that broke no rule and has not been replaced.
    config:
      meta:
        grain: [order_id, line_id]
        event_time: event_at
        money: [amount_usd, cost_usd]
        derived: [customer_version_sk, gross_profit_usd]
    data_tests:
      - vouch.unique_key:
          name: fct_atlasmart_sales_grain
          arguments: {columns: [order_id, line_id]}
      - vouch.row_count:
          name: fct_atlasmart_sales_not_empty
          arguments: {min: 1}
      - vouch.unique_key:
          name: fct_atlasmart_sales_event_once
          arguments: {columns: [event_id]}
      - vouch.references:
          name: fct_atlasmart_sales_version_known
          arguments:
            column_name: customer_version_sk
            to: ref('dim_atlasmart_customers')
            field: customer_version_sk
      - vouch.compares:
          name: fct_atlasmart_sales_profit_adds_up
          arguments: {columns: [cost_usd, gross_profit_usd], to: amount_usd}
      - vouch.conserves:
          name: fct_atlasmart_sales_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_sales')
            amounts: {amount_usd: amount_usd, cost_usd: cost_usd}
            set_aside: ref('int_atlasmart__sales_judged')
            set_aside_where: is_quarantined or is_superseded
      - vouch.same_rows:
          name: fct_atlasmart_sales_are_the_accepted_rows
          description: >
            Row for row, since one sale swapped for another keeps the count and the total.
          arguments:
            to: ref('int_atlasmart__sales_judged')
            to_where: not is_quarantined and not is_superseded
            key: event_id
            columns:
              - event_id
              - order_id
              - line_id
              - customer_id
              - product_id
              - channel
              - quantity
              - amount_usd
              - cost_usd
              - event_at
      - vouch.fresh:
          name: freshness_under_60m
          arguments: {column_name: event_at, within_minutes: 60, tier: go}
    columns:
      - name: event_id
        data_type: string
        description: The immutable id of the event that reported the line.
        constraints: [{type: not_null}]
      - name: order_id
        data_type: string
        description: AtlasMart's id for the order.
        constraints: [{type: not_null}]
      - name: line_id
        data_type: bigint
        description: The line's number within its order.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: "{{ doc('atlasmart_customer_id') }}"
        constraints: [{type: not_null}]
      - name: customer_version_sk
        data_type: string
        description: The customer's version at the event's time, in `dim_atlasmart_customers`.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: AtlasMart's id for the product.
        constraints: [{type: not_null}]
      - name: channel
        data_type: string
        description: >-
          Where it was sold: web, mobile or store.
        constraints: [{type: not_null}]
      - name: quantity
        data_type: bigint
        description: The number of units sold.
        constraints: [{type: not_null}]
      - name: amount_usd
        data_type: decimal(18, 2)
        description: What was paid for the whole line, in USD.
        constraints: [{type: not_null}]
      - name: cost_usd
        data_type: decimal(18, 2)
        description: What the whole line cost, in USD.
        constraints: [{type: not_null}]
      - name: gross_profit_usd
        data_type: decimal(18, 2)
        description: The amount less the cost, in USD.
        constraints: [{type: not_null}]
      - name: event_at
        data_type: timestamp
        description: When the line was paid, in UTC.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
