models:
  - name: stg_subscriptions__subscriptions
    description: One row a subscription received, typed.
    config:
      meta:
        grain: [subscription_id]
        compare: true  # The waterfall has only totals, which hide what is wrong with a few rows.
        event_time: start_date
        money: [mrr_amount]
        moving: [end_date]
        learn: false
        loaded_at: _loaded_at
    data_tests:
      - vouch.rules_hold:
          name: stg_subscriptions__subscriptions_rules
      - vouch.unique_key:
          name: stg_subscriptions__subscriptions_grain
          arguments: {columns: [subscription_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_subscriptions__subscriptions_conserves_raw
          arguments:
            to: source('subscriptions', 'subscriptions')
            to_where: _is_current
            amounts: {mrr_amount: mrr_amount}
            type: &rate decimal(28,18)
      - row_count_is_steady:
          name: subscriptions_row_count_steady
      - null_rates_are_steady:
          name: subscriptions_null_rates_steady
          arguments: {columns: [subscription_id, account_id, start_date, end_date, mrr_amount]}

  - name: stg_subscriptions__stripe_mrr
    description: One row a Stripe snapshot received, typed.
    config:
      meta: {grain: [snapshot_date]}
    data_tests:
      - vouch.rules_hold:
          name: stg_subscriptions__stripe_mrr_rules
      - vouch.unique_key:
          name: stg_subscriptions__stripe_mrr_grain
          arguments: {columns: [snapshot_date]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_subscriptions__stripe_mrr_conserves_raw
          arguments:
            to: source('subscriptions', 'stripe_mrr')
            to_where: _is_current
            amounts: {mrr: mrr}
            type: *rate
