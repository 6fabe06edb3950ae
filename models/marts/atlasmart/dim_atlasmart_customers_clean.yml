models:
  - name: dim_atlasmart_customers_clean
    description: One row a customer whose current version has an email address.
    config:
      meta:
        grain: [customer_id]
        derived: [email_address, customer_type, valid_from]
    data_tests:
      - vouch.unique_key:
          name: dim_atlasmart_customers_clean_grain
          arguments: {columns: [customer_id]}
      - vouch.same_rows:
          name: dim_atlasmart_customers_clean_has_every_current_email
          arguments:
            to: ref('dim_atlasmart_customers')
            to_where: is_current and email_address is not null
            key: customer_id
            columns: [customer_id, email_address, valid_from]
      - customers_are_valid:
          name: clean_customers_are_valid
          arguments: {allow_unknown: true}
    columns:
      - name: customer_id
        data_type: string
        description: "{{ doc('atlasmart_customer_id') }}"
      - name: email_address
        data_type: string
        description: The customer's current email address. It is never NULL.
      - name: customer_type
        data_type: string
        description: business, individual or unknown. It is never NULL.
      - name: valid_from
        data_type: timestamp
        description: When the current version came into force, in UTC. It is never NULL.
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }} It is never NULL."
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
