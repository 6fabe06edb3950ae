models:
  - name: stg_atlasmart__sales
    description: One row a sale received, typed. The rules come next, since they need the customers.
    config:
      meta: {grain: [_row_id]}
    data_tests:
      - vouch.unique_key:
          name: stg_atlasmart__sales_grain
          arguments: {columns: [_row_id]}
      - vouch.conserves:
          name: stg_atlasmart__sales_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_sales')
            to_where: _is_current
            amounts: {amount_usd: amount_usd, cost_usd: cost_usd}
      - row_count_is_steady:
          name: atlasmart_sales_row_count_steady
      - null_rates_are_steady:
          name: atlasmart_sales_null_rates_steady
          arguments:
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
      - vouch.same_rows:
          name: stg_atlasmart__sales_match_raw
          arguments:
            to: source('atlasmart', 'atlasmart_sales')
            key: _row_id
            columns: [_row_id, event_id, order_id, customer_id, product_id]

  - name: stg_atlasmart__customers
    description: One row a customer version received, typed.
    config:
      meta: {grain: [_row_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_atlasmart__customers_rules
      - vouch.unique_key:
          name: stg_atlasmart__customers_grain
          arguments: {columns: [_row_id]}
      - vouch.conserves:
          name: stg_atlasmart__customers_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_customers')
            to_where: _is_current

  - name: stg_atlasmart__corrections
    description: One row a correction received. It is verified once it has an approver.
    config:
      meta: {grain: [_row_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_atlasmart__corrections_rules
      - vouch.unique_key:
          name: stg_atlasmart__corrections_grain
          arguments: {columns: [_row_id]}
      - vouch.conserves:
          name: stg_atlasmart__corrections_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_corrections')
            to_where: _is_current
