models:
  - name: int_crm__closed_won
    description: >
      One row a won opportunity, with its flags. A rule on an optional column judges only the files
      that had that column.
    config:
      meta: {grain: [opportunity_id], headline: Closed-won amount}
    data_tests:
      - vouch.rules_hold:
          name: int_crm__closed_won_rules
      - vouch.unique_key:
          name: int_crm__closed_won_grain
          arguments: {columns: [opportunity_id]}
      - vouch.conserves:
          name: int_crm__closed_won_conserves_staging
          arguments:
            to: ref('stg_crm__opportunities')
            to_where: not is_quarantined and stage = 'Closed Won'
            amounts: {amount: amount}
