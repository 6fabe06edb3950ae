sources:
  - name: subscriptions
    description: Full exports from billing, as text. A new delivery of a table supersedes its last one.
    schema: "{{ 'raw' if target.schema == 'main' else target.schema ~ '_raw' }}"
    config:
      loaded_at_field: _loaded_at
      tags: [subscriptions]
      meta: {owner: billing, system_of_record: Billing system, grain: [_file, _line]}
    tables:
      - name: subscriptions
        description: One row a subscription. An account may have several at once.
        config:
          meta: {entity: subscription, key: [subscription_id]}
          freshness:
            warn_after: {count: 7, period: day}
            error_after: {count: 35, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_subscriptions_fresh}
          - vouch.unique_key:
              name: raw_subscriptions_key
              arguments: {columns: [subscription_id]}
              config: {where: _is_current}
        columns:
          - name: subscription_id
          - name: account_id
          - {name: start_date, config: &date {meta: {kind: date}}}
          - {name: end_date, config: *date}
          - {name: mrr_amount, config: &money {meta: {kind: number, currency: unknown}}}

      - name: stripe_mrr
        description: One row a day on which Stripe reported the total MRR.
        config:
          meta:
            entity: collected MRR
            key: [snapshot_date]
            optional: true
            system_of_record: Stripe
          freshness:
            warn_after: {count: 35, period: day}
            error_after: {count: 70, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_stripe_mrr_fresh}
        columns:
          - {name: snapshot_date, config: *date}
          - {name: mrr, config: *money}
