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
        description: The product.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The English name, else the Portuguese, else `Unknown`.
        constraints: [{type: not_null}]
      - name: category_portuguese
        data_type: string
        description: The category as delivered.
      - name: name_length
        data_type: bigint
        description: Characters in the product's name.
      - name: description_length
        data_type: bigint
        description: Characters in its description.
      - name: photo_count
        data_type: bigint
        description: Photos in its listing.
      - name: weight_g
        data_type: decimal(12,3)
        description: Its weight in grams.
      - name: length_cm
        data_type: decimal(12,3)
        description: Its length in centimetres.
      - name: height_cm
        data_type: decimal(12,3)
        description: Its height in centimetres.
      - name: width_cm
        data_type: decimal(12,3)
        description: Its width in centimetres.
      - name: is_missing_category
        data_type: boolean
        description: It has no category. A note.
        constraints: [{type: not_null}]
      - name: is_missing_translation
        data_type: boolean
        description: Its category has no English name. A note.
        constraints: [{type: not_null}]
      - name: is_missing_dimensions
        data_type: boolean
        description: Its weight, length, height or width is missing. A note.
        constraints: [{type: not_null}]
      - name: has_zero_weight
        data_type: boolean
        description: Its weight is 0 or less. A note.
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
