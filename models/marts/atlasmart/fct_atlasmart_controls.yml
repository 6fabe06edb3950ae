models:
  - name: fct_atlasmart_controls
    description: >
      A single row with the control totals of `fct_atlasmart_sales`. `dbt build` prints it.
    config:
      meta:
        grain: [_dbt_updated_at]
        derived:
          [received_rows, quarantined_rows, superseded_rows, line_count, order_count, units,
           revenue_usd, cost_usd, gross_profit_usd, _dbt_updated_at]
        not_applicable:
          uniqueness: It has exactly one row, and a test says so.
    data_tests:
      - vouch.row_count:
          name: fct_atlasmart_controls_one_row
          arguments: {min: 1, max: 1}
      - vouch.compares:
          name: fct_atlasmart_controls_rows_add_up
          arguments: {columns: [line_count, quarantined_rows, superseded_rows], to: received_rows}
      - vouch.reconciles:
          name: fct_atlasmart_controls_match_sales
          arguments:
            to: ref('fct_atlasmart_sales')
            measures: [sum(line_count), sum(revenue_usd), sum(cost_usd), sum(gross_profit_usd)]
            to_measures: [count(*), sum(amount_usd), sum(cost_usd), sum(amount_usd - cost_usd)]
    columns:
      - name: received_rows
        data_type: bigint
        description: The number of sales rows ever delivered.
        constraints: [{type: not_null}]
      - name: quarantined_rows
        data_type: bigint
        description: The number of delivered rows that were set aside.
        constraints: [{type: not_null}]
      - name: superseded_rows
        data_type: bigint
        description: The number of delivered rows that a correction replaced.
        constraints: [{type: not_null}]
      - name: line_count
        data_type: bigint
        description: The number of certified order lines.
        constraints: [{type: not_null}]
      - name: order_count
        data_type: bigint
        description: The number of orders with a certified line.
        constraints: [{type: not_null}]
      - name: units
        data_type: bigint
        description: The number of units sold on certified lines.
        constraints: [{type: not_null}]
      - name: revenue_usd
        data_type: decimal(18, 2)
        description: What was paid for the certified lines, in USD.
        constraints: [{type: not_null}]
      - name: cost_usd
        data_type: decimal(18, 2)
        description: What the certified lines cost, in USD.
        constraints: [{type: not_null}]
      - name: gross_profit_usd
        data_type: decimal(18, 2)
        description: Revenue less cost, in USD.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }} NULL when no row was delivered."
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
