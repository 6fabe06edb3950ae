models:
  - name: int_subscriptions__account_movements
    description: >
      One row an account and a month in which one of its subscriptions starts or ends. An account
      that had no ARR at the last month's end is new, also when it is returning.
    config:
      meta: {grain: [account_id, month]}
    data_tests:
      - vouch.unique_key:
          name: int_subscriptions__account_movements_grain
          arguments: {columns: [account_id, month]}
      - vouch.holds:
          name: int_subscriptions__account_movements_never_below_zero
          arguments: {expression: ending_arr >= 0 and ending_arr - arr_change >= 0}
      - vouch.reconciles:
          name: int_subscriptions__account_movements_leave_open_arr
          arguments:
            to: ref('stg_subscriptions__subscriptions')
            to_where: not is_quarantined
            measures: [count(distinct account_id), sum(arr_change)]
            to_measures:
              - count(distinct account_id)
              - sum(case when end_date is null then round(12 * mrr_amount, 2) else 0 end)

  - name: int_subscriptions__mrr_at_snapshots
    description: >
      One row a day that Stripe reported on, with the MRR of the subscriptions in force that day. At
      a month's end that is a twelfth of its ending ARR.
    config:
      meta:
        grain: [snapshot_date]
        not_applicable:
          row: It has a key and one figure.
    data_tests:
      - vouch.unique_key:
          name: int_subscriptions__mrr_at_snapshots_grain
          arguments: {columns: [snapshot_date]}
      - vouch.reconciles:
          name: arr_within_5_percent_of_stripe
          description: MRR is within 5% of Stripe's on each day that Stripe reported.
          arguments:
            to: ref('stg_subscriptions__stripe_mrr')
            to_where: not is_quarantined
            measures: [sum(mrr)]
            group_by: snapshot_date
            tolerance: 5%
            optional: true
            basis: reconciliation
            remedy: Find the subscriptions that only billing or only Stripe has.
      - vouch.conserves:
          name: int_subscriptions__mrr_at_snapshots_conserves_staging
          arguments: {to: ref('stg_subscriptions__stripe_mrr'), to_where: not is_quarantined}
