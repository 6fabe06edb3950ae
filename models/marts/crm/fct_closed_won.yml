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
        description: The CRM's id for the opportunity.
        constraints: [{type: not_null}]
      - name: close_date
        data_type: date
        description: The day on which it was won. NULL when it was missing or unreadable.
      - name: amount
        data_type: decimal(18, 2)
        description: >-
          The deal's value, in the CRM's currency. NULL when it was missing or unreadable.
      - name: opportunity_type
        data_type: string
        description: The kind of deal, such as New Business. NULL when it was not delivered.
      - name: acv
        data_type: decimal(18, 2)
        description: >-
          The annual contract value, in the CRM's currency. NULL when it was missing or unreadable.
      - name: start_date
        data_type: date
        description: The day on which the contract starts. NULL when it was missing or unreadable.
      - name: end_date
        data_type: date
        description: The day on which the contract ends. NULL when it was missing or unreadable.
      - name: source_system
        data_type: string
        description: The system in which it was entered. NULL when it was not delivered.
      - name: sf_id
        data_type: string
        description: Its id in Salesforce. NULL when it was not delivered.
      - name: has_invalid_amount
        data_type: boolean
        description: >-
          True when the amount is missing, unreadable, or 0 or less. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_no_close_date
        data_type: boolean
        description: >-
          True when the close date is missing or unreadable. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_invalid_acv
        data_type: boolean
        description: >-
          True when it is New Business without an ACV above 0. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_invalid_term
        data_type: boolean
        description: >-
          True when the contract does not start before it ends. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_missing_sf_id
        data_type: boolean
        description: >-
          True when it comes from Salesforce without its id. The row is then not verified.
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
