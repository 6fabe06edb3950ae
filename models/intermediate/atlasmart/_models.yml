models:
  - name: int_atlasmart__customer_versions
    description: One row a customer version received, with the period in which it is in force.
    config:
      meta: {grain: [customer_version_sk]}
    data_tests:
      - vouch.rules_hold:
          name: int_atlasmart__customer_versions_rules
      - vouch.unique_key:
          name: int_atlasmart__customer_versions_grain
          arguments: {columns: [customer_version_sk]}
      - vouch.conserves:
          name: int_atlasmart__customer_versions_conserves_staging
          arguments: {to: ref('stg_atlasmart__customers'), to_where: not is_quarantined}
      - vouch.holds:
          name: int_atlasmart__customer_versions_only_first_copy_is_in_force
          arguments: {expression: "(copy_number = 1) = coalesce(valid_from < valid_to, true)"}

  - name: int_atlasmart__sales_judged
    description: >
      One row a sale received: accepted, quarantined, or superseded by a correction. It depends on
      the deliveries alone, so any replay gives the same rows.
    config:
      meta:
        grain: [_row_id]
        headline: AtlasMart revenue (USD)
        # The store sends a batch again whenever it is unsure that the first arrived.
        moving: [is_duplicate_event, has_grain_conflict]
    data_tests:
      - vouch.rules_hold:
          name: int_atlasmart__sales_judged_rules
      - vouch.unique_key:
          name: int_atlasmart__sales_judged_grain
          arguments: {columns: [_row_id]}
      - vouch.conserves:
          name: int_atlasmart__sales_judged_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_sales')
            to_where: _is_current
            amounts: {amount_usd: amount_usd}
