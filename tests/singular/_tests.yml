data_tests:
  - name: assert_no_future_order_dates
    description: No order was purchased, approved, handed over or delivered after the clock.
  - name: assert_no_negative_prices_or_freight
    description: No line has a negative price or freight.
  - name: assert_delivered_orders_have_delivery_date
    description: Every order with the status delivered has a delivery date.
  - name: assert_retention_sequence_no_gaps
    description: Each person's orders are numbered 1, 2, 3 with no gap or tie.
  - name: assert_verified_flag_logic_consistent
    description: A line is verified only when no flag is set and the other marts bear it out.
  - name: assert_order_timestamps_logical_sequence
    description: Purchase, approval, hand-over and delivery happen in that order.
  - name: assert_every_active_subscription_is_counted
    description: Every subscription is in the ending ARR of each month whose end it spans.
  - name: assert_closed_won_matches_source
    description: The mart has every won opportunity of the source and no other, with its dates and amounts.
  - name: assert_revenue_matches_finance_ledger
    description: Revenue equals Finance's ledger to the cent, in each month that the ledger spans.
