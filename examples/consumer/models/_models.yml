models:
  - name: orders
    description: One row an accepted order.
    config:
      meta: {grain: order_id}
    data_tests:
      - vouch.unique_key:
          arguments: {columns: [order_id]}
      - vouch.fresh:
          arguments: {column_name: ordered_at, within_minutes: 60}
      - vouch.conserves:
          arguments:
            to: ref('raw_orders')
            amounts: {gross: gross}
            set_aside: ref('orders_judged')
            set_aside_where: is_quarantined
