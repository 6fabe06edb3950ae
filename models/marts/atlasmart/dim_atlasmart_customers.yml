models:
  - name: dim_atlasmart_customers
    description: One row a version of a customer, as a type 2 history. Bad versions stay, flagged.
    config:
      meta:
        grain: [customer_version_sk]
        derived: [valid_to, is_current]
    data_tests:
      - vouch.unique_key:
          name: dim_atlasmart_customers_grain
          arguments: {columns: [customer_version_sk]}
      - vouch.row_count:
          name: dim_atlasmart_customers_not_empty
          arguments: {min: 1}
      - vouch.conserves:
          name: dim_atlasmart_customers_conserves_raw
          arguments:
            to: source('atlasmart', 'atlasmart_customers')
            to_where: _is_current
            set_aside: ref('stg_atlasmart__customers')
            set_aside_where: is_quarantined
      - vouch.no_overlaps:
          name: dim_atlasmart_customers_one_version_at_a_time
          arguments:
            start: valid_from
            end: valid_to
            group_by: customer_id
            gaps: not_allowed
            allow_empty: true
            allow_null: true
      - customers_are_valid:
          name: atlasmart_customers_are_valid
          arguments: {tier: go}
      - vouch.same_rows:
          name: dim_atlasmart_customers_match_staging
          arguments:
            to: ref('stg_atlasmart__customers')
            to_where: not is_quarantined
            key: [customer_id, valid_from]
            columns: [customer_id, valid_from, email_address, customer_type]
    columns:
      - name: customer_version_sk
        data_type: string
        description: The key of this version of the customer, which `fct_atlasmart_sales` refers to.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: "{{ doc('atlasmart_customer_id') }}"
        constraints: [{type: not_null}]
      - name: email_address
        data_type: string
        description: The email address, as delivered. NULL when there was none.
        config: {meta: {restricted: true}}
      - name: customer_type
        data_type: string
        description: >-
          business or individual, unless `has_invalid_customer_type` is true. NULL when it was not
          delivered.
      - name: valid_from
        data_type: timestamp
        description: When the version came into force, in UTC.
        constraints: [{type: not_null}]
      - name: valid_to
        data_type: timestamp
        description: >-
          When the next version came into force, in UTC. NULL for the last version. It equals
          `valid_from` on a duplicate that a later row replaced.
      - name: is_current
        data_type: boolean
        description: True when the version was in force as the table was built.
        constraints: [{type: not_null}]
      - name: has_missing_email
        data_type: boolean
        description: True when the version has no email address. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_invalid_customer_type
        data_type: boolean
        description: >-
          True when the type is neither business nor individual. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_duplicate_id
        data_type: boolean
        description: >-
          True when another row has the same `customer_id` and `valid_from`. The row is then not
          verified.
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
