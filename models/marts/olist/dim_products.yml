models:
  - name: dim_products
    description: One row a product.
    config:
      meta: {grain: [product_id]}
    data_tests:
      - vouch.unique_key:
          name: dim_products_grain
          arguments: {columns: [product_id]}
      - vouch.row_count:
          name: dim_products_not_empty
          arguments: {min: 1}
      - vouch.conserves:
          name: dim_products_conserves_raw
          arguments:
            to: source('olist', 'products')
            to_where: _is_current
            set_aside: ref('stg_olist__products')
            set_aside_where: is_quarantined
      - vouch.same_rows:
          name: dim_products_match_staging
          arguments:
            to: ref('stg_olist__products')
            to_where: not is_quarantined
            key: [product_id]
            columns: [product_id, category_portuguese, weight_g, length_cm, height_cm, width_cm]
    columns:
      - name: product_id
        data_type: string
        description: Olist's id for the product.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The category's English name, else its Portuguese one, else `Unknown`.
        constraints: [{type: not_null}]
      - name: category_portuguese
        data_type: string
        description: The category as delivered, in Portuguese. NULL when the product has none.
      - name: name_length
        data_type: bigint
        description: >-
          The number of characters in the product's name. NULL when it was missing or unreadable.
      - name: description_length
        data_type: bigint
        description: >-
          The number of characters in its description. NULL when it was missing or unreadable.
      - name: photo_count
        data_type: bigint
        description: The number of photos in its listing. NULL when it was missing or unreadable.
      - name: weight_g
        data_type: decimal(12,3)
        description: The product's weight, in grams. NULL when it was missing or unreadable.
      - name: length_cm
        data_type: decimal(12,3)
        description: The product's length, in centimetres. NULL when it was missing or unreadable.
      - name: height_cm
        data_type: decimal(12,3)
        description: The product's height, in centimetres. NULL when it was missing or unreadable.
      - name: width_cm
        data_type: decimal(12,3)
        description: The product's width, in centimetres. NULL when it was missing or unreadable.
      - name: is_missing_category
        data_type: boolean
        description: >-
          True when the product has no category. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: is_missing_translation
        data_type: boolean
        description: >-
          True when its category has no English name. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: is_missing_dimensions
        data_type: boolean
        description: >-
          True when its weight, length, height or width is missing. A note: the row stays verified.
        constraints: [{type: not_null}]
      - name: has_zero_weight
        data_type: boolean
        description: >-
          True when its weight is 0 or less. A note: the row stays verified.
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
