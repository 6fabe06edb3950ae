models:
  - name: stg_crm__opportunities
    description: One row an opportunity received, typed.
    config:
      meta: {grain: [opportunity_id]}
    data_tests:
      - vouch.rules_hold:
          name: stg_crm__opportunities_rules
      - vouch.unique_key:
          name: stg_crm__opportunities_grain
          arguments: {columns: [opportunity_id]}
          config: {where: not is_quarantined}
      - vouch.conserves:
          name: stg_crm__opportunities_conserves_raw
          arguments:
            to: source('crm', 'opportunities')
            to_where: _is_current
            amounts: {amount: amount}
      - row_count_is_steady:
          name: opportunities_row_count_steady
      - null_rates_are_steady:
          name: opportunities_null_rates_steady
          arguments:
            columns: [opportunity_id, stage, close_date, amount, opportunity_type, acv, sf_id]
