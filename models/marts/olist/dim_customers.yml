models:
  - name: dim_customers
    description: One row a person, with the address on their latest order.
    config:
      meta:
        grain: [user_sk]
        event_time: first_ordered_at
        derived: [order_count, last_ordered_at]
    data_tests:
      - vouch.unique_key:
          name: dim_customers_grain
          arguments: {columns: [user_sk]}
      - vouch.row_count:
          name: dim_customers_not_empty
          arguments: {min: 1}
      - vouch.references:
          name: dim_customers_state_known
          arguments: {column_name: state, to: ref('brazilian_states'), field: state}
      - vouch.unique_key:
          name: dim_customers_person_once
          arguments: {columns: [customer_unique_id]}
      - vouch.references:
          name: dim_customers_zip_known
          arguments: {column_name: zip_prefix, to: ref('dim_geolocation'), field: zip_prefix}
          config: {severity: warn}
      - vouch.references:
          name: dim_customers_live_where_a_record_says
          arguments:
            columns: [customer_unique_id, state]
            to: ref('stg_olist__customers')
            field: [customer_unique_id, state]
            allow_null: true
      - vouch.reconciles:
          name: dim_customers_has_every_person
          arguments:
            to: ref('stg_olist__customers')
            to_where: not is_quarantined
            measures: [count(*)]
            to_measures: [count(distinct customer_unique_id)]
      - vouch.reconciles:
          name: dim_customers_total_their_orders
          arguments:
            to: ref('fct_orders')
            to_where: user_sk is not null
            group_by: user_sk
            allow_null: true
            measures: [sum(order_count), min(first_ordered_at), max(last_ordered_at)]
            to_measures: [count(*), min(purchased_at), max(purchased_at)]
          config: {where: order_count <> 0}
    columns:
      - name: user_sk
        data_type: string
        description: The person's key, a hash of `customer_unique_id`, which `fct_orders` refers to.
        constraints: [{type: not_null}]
      - name: customer_unique_id
        data_type: string
        description: Olist's id for the person.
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
      - name: order_count
        data_type: bigint
        description: The number of the person's orders, whatever their status.
        constraints: [{type: not_null}]
      - name: first_ordered_at
        data_type: timestamp
        description: >-
          When the person's first order was placed, in UTC. NULL when no order has a purchase time.
      - name: last_ordered_at
        data_type: timestamp
        description: >-
          When the person's latest order was placed, in UTC. NULL when no order has a purchase time.
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
