models:
  - name: fct_payments
    description: One row a means of payment used on an order.
    config:
      meta:
        grain: [order_id, payment_sequential]
        event_time: purchased_at
        money: [payment_value_brl]
    data_tests:
      - vouch.unique_key:
          name: fct_payments_grain
          arguments: {columns: [order_id, payment_sequential]}
      - vouch.row_count:
          name: fct_payments_not_empty
          arguments: {min: 1}
      - vouch.rules_hold:
          name: fct_payments_rules
      - vouch.conserves:
          name: fct_payments_conserves_raw
          arguments:
            to: source('olist', 'order_payments')
            to_where: _is_current
            amounts: {payment_value_brl: payment_value}
            set_aside: ref('stg_olist__order_payments')
            set_aside_where: is_quarantined
      - vouch.references:
          name: fct_payments_order_known
          arguments: {column_name: order_id, to: ref('fct_orders'), field: order_id}
          config: {severity: warn}
      - vouch.references:
          name: fct_payments_dated_as_their_order
          arguments:
            columns: [order_id, "coalesce(purchased_at, timestamp 'epoch')"]
            to: ref('fct_orders')
            field: [order_id, "coalesce(purchased_at, timestamp 'epoch')"]
          config: {where: not has_unknown_order}
      - vouch.same_rows:
          name: fct_payments_match_staging
          arguments:
            to: ref('stg_olist__order_payments')
            to_where: not is_quarantined
            key: [order_id, payment_sequential]
            columns:
              - order_id
              - payment_sequential
              - payment_type
              - payment_installments
              - payment_value_brl
    columns:
      - name: order_id
        data_type: string
        description: "{{ doc('olist_order_id') }}"
        constraints: [{type: not_null}]
      - name: payment_sequential
        data_type: bigint
        description: The payment's number within its order.
        constraints: [{type: not_null}]
      - name: payment_type
        data_type: string
        description: >-
          credit_card, debit_card, boleto or voucher, unless `has_undefined_payment_type` is true.
          NULL when it was not delivered.
      - name: payment_installments
        data_type: bigint
        description: The number of instalments. NULL when it was missing or unreadable.
      - name: payment_value_brl
        data_type: decimal(18, 2)
        description: >-
          The amount paid over all instalments, in BRL. NULL when it was missing or unreadable.
      - name: has_invalid_payment
        data_type: boolean
        description: >-
          True when the amount is missing, unreadable or negative. The row is then not verified.
        constraints: [{type: not_null}]
      - name: is_zero_payment
        data_type: boolean
        description: >-
          True when the amount is 0. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_no_installments
        data_type: boolean
        description: >-
          True when the number of instalments is missing or below 1. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_undefined_payment_type
        data_type: boolean
        description: >-
          True when the type is none of the four known ones. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_unknown_order
        data_type: boolean
        description: "{{ doc('olist_has_unknown_order') }}"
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
      - name: purchased_at
        data_type: timestamp
        description: "{{ doc('olist_purchased_at') }}"
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
