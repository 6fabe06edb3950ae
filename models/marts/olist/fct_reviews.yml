models:
  - name: fct_reviews
    description: One row a review and an order that it covers.
    config:
      meta:
        grain: [review_id, order_id]
        event_time: answered_at
    data_tests:
      - vouch.unique_key:
          name: fct_reviews_grain
          arguments: {columns: [review_id, order_id]}
      - vouch.row_count:
          name: fct_reviews_not_empty
          arguments: {min: 1}
      - vouch.rules_hold:
          name: fct_reviews_rules
      - vouch.conserves:
          name: fct_reviews_conserves_raw
          arguments:
            to: source('olist', 'order_reviews')
            to_where: _is_current
            set_aside: ref('stg_olist__order_reviews')
            set_aside_where: is_quarantined
      - vouch.references:
          name: fct_reviews_order_known
          arguments: {column_name: order_id, to: ref('fct_orders'), field: order_id}
          config: {severity: warn}
      - vouch.same_rows:
          name: fct_reviews_match_staging
          arguments:
            to: ref('stg_olist__order_reviews')
            to_where: not is_quarantined
            key: [review_id, order_id]
            columns: [review_id, order_id, review_score, asked_at, answered_at]
    columns:
      - name: review_id
        data_type: string
        description: Olist's id for the review. One that covers several orders has a row for each.
        constraints: [{type: not_null}]
      - name: order_id
        data_type: string
        description: "{{ doc('olist_order_id') }}"
        constraints: [{type: not_null}]
      - name: review_score
        data_type: bigint
        description: The score, from 1, the worst, to 5. NULL when it was missing or unreadable.
      - name: has_comment
        data_type: boolean
        description: True when the reviewer wrote a message.
        constraints: [{type: not_null}]
      - name: asked_at
        data_type: timestamp
        description: When the survey was sent, in UTC. NULL when it was missing or unreadable.
      - name: answered_at
        data_type: timestamp
        description: When the survey was answered, in UTC. NULL when it was missing or unreadable.
      - name: has_invalid_score
        data_type: boolean
        description: >-
          True when the score is missing, or not from 1 to 5. The row is then not verified.
        constraints: [{type: not_null}]
      - name: is_duplicate_review
        data_type: boolean
        description: >-
          True when the row is a further copy of a repeated `review_id`. A note: the row stays
          verified.
        constraints: [{type: not_null}]
      - name: has_several_reviews
        data_type: boolean
        description: >-
          True when the order has more than one review. A note: the row stays verified.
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
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
