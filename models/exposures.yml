exposures:
  - name: trust_report
    type: application
    description: The report.html of a warehouse. It also reads the quality tables.
    owner: {name: data-platform}
    depends_on:
      - ref('fct_revenue_monthly')
      - ref('fct_order_items')
      - ref('fct_arr_waterfall')
    config:
      meta:
        columns:
          fct_revenue_monthly:
            [month, is_complete, order_count, revenue_brl, net_sales_brl, verified_revenue_brl,
             at_risk_revenue_brl]
          fct_order_items: [purchased_at, price_brl, net_sales_brl, is_verified, quality_issue_reason]
          fct_arr_waterfall:
            [month, starting_arr, new_arr, expansion_arr, contraction_arr, churned_arr, ending_arr]
        charts:
          - title: Revenue by month
            note: In BRL, by month of purchase. Net sales leave out cancelled and unavailable orders.
            kind: bars
            model: fct_revenue_monthly
            time: month
            total: revenue_brl
            verified: verified_revenue_brl
            at_risk: at_risk_revenue_brl
            is_complete: is_complete
            counts: {Orders: order_count}
            amounts: {Net sales: net_sales_brl}
            reasons: {model: fct_order_items, time: purchased_at, amount: price_brl}
          - title: ARR waterfall
            kind: waterfall
            model: fct_arr_waterfall
            time: month
            start: starting_arr
            gains: {New: new_arr, Expansion: expansion_arr}
            losses: {Contraction: contraction_arr, Churn: churned_arr}
            end: ending_arr

  - name: revenue_dashboard
    type: dashboard
    description: A Power BI dashboard on the exported marts, with the measures in bi/power_bi.
    owner: {name: finance}
    depends_on:
      - ref('fct_order_items')
      - ref('dim_products')
      - ref('dim_sellers')
      - ref('dim_date')
    config:
      meta:
        columns:
          fct_order_items:
            [product_id, seller_id, purchased_at, price_brl, is_verified, quality_issue_reason,
             net_sales_brl, _source_loaded_at, _dbt_updated_at]
          dim_products: [product_id, category]
          dim_sellers: [seller_id, state]
          dim_date: [date_day, month_start]
