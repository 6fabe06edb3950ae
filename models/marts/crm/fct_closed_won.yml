models:
  - name: fct_closed_won
    description: One row an opportunity at the stage Closed Won.
    config:
      meta:
        grain: [opportunity_id]
        event_time: close_date
        money: [amount, acv]
    data_tests:
      - vouch.unique_key:
          name: fct_closed_won_grain
          arguments: {columns: [opportunity_id]}
      - vouch.row_count:
          name: fct_closed_won_not_empty
          arguments: {min: 1}
      - vouch.no_swings:
          name: closed_won_monthly_swing
          description: The amount won moves by at most 30% from one finished month to the next.
          arguments:
            column_name: close_date
            expression: coalesce(sum(amount), 0)
            max_change: 30%
            allow_null: true
    columns:
      - name: opportunity_id
        data_type: string
        description: The opportunity.
        constraints: [{type: not_null}]
      - name: close_date
        data_type: date
        description: When it was won.
      - name: amount
        data_type: decimal(18, 2)
        description: Its value, in the CRM's currency.
      - name: opportunity_type
        data_type: string
        description: Such as New Business, if delivered.
      - name: acv
        data_type: decimal(18, 2)
        description: Its annual contract value, if delivered.
      - name: start_date
        data_type: date
        description: When the contract starts, if delivered.
      - name: end_date
        data_type: date
        description: When it ends, if delivered.
      - name: source_system
        data_type: string
        description: Where it was entered, if delivered.
      - name: sf_id
        data_type: string
        description: Its Salesforce id, if delivered.
      - name: has_invalid_amount
        data_type: boolean
        description: The amount is missing, unreadable, or 0 or less.
        constraints: [{type: not_null}]
      - name: has_no_close_date
        data_type: boolean
        description: The close date is missing or unreadable.
        constraints: [{type: not_null}]
      - name: has_invalid_acv
        data_type: boolean
        description: It is New Business without an ACV above 0.
        constraints: [{type: not_null}]
      - name: has_invalid_term
        data_type: boolean
        description: The contract does not start before it ends.
        constraints: [{type: not_null}]
      - name: has_missing_sf_id
        data_type: boolean
        description: It comes from Salesforce without its id.
        constraints: [{type: not_null}]
      - name: has_unreadable_value
        data_type: boolean
        description: "{{ doc('has_unreadable_value') }}"
        constraints: [{type: not_null}]
      - name: is_verified
        data_type: boolean
        description: "{{ doc('is_verified') }}"
        constraints: [{type: not_null}]
      - name: quality_issue_reason
        data_type: string
        description: "{{ doc('quality_issue_reason') }}"
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
