models:
  - name: dim_sellers
    description: One row a seller.
    config:
      meta: {grain: [seller_id]}
    data_tests:
      - vouch.unique_key:
          name: dim_sellers_grain
          arguments: {columns: [seller_id]}
      - vouch.row_count:
          name: dim_sellers_not_empty
          arguments: {min: 1}
      - vouch.rules_hold:
          name: dim_sellers_rules
      - vouch.conserves:
          name: dim_sellers_conserves_raw
          arguments:
            to: source('olist', 'sellers')
            to_where: _is_current
            set_aside: ref('stg_olist__sellers')
            set_aside_where: is_quarantined
      - vouch.references:
          name: dim_sellers_state_known
          arguments: {column_name: state, to: ref('brazilian_states'), field: state}
      - vouch.references:
          name: dim_sellers_zip_known
          arguments: {column_name: zip_prefix, to: ref('dim_geolocation'), field: zip_prefix}
          config: {severity: warn}
      - vouch.same_rows:
          name: dim_sellers_match_staging
          arguments:
            to: ref('stg_olist__sellers')
            to_where: not is_quarantined
            key: [seller_id]
            columns: [seller_id, zip_prefix, city, state]
    columns:
      - name: seller_id
        data_type: string
        description: Olist's id for the seller.
        constraints: [{type: not_null}]
      - name: zip_prefix
        data_type: string
        description: "{{ doc('olist_zip_prefix') }}"
      - name: city
        data_type: string
        description: "{{ doc('olist_city') }}"
      - name: state
        data_type: string
        description: "{{ doc('olist_state') }}"
      - name: has_unlocated_zip
        data_type: boolean
        description: "{{ doc('olist_has_unlocated_zip') }}"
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
