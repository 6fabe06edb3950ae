models:
  - name: dim_geolocation
    description: One row a zip prefix, with the centroid of its points in Brazil.
    config:
      meta:
        grain: [zip_prefix]
        derived: [point_count, valid_point_count]
    data_tests:
      - vouch.unique_key:
          name: dim_geolocation_grain
          arguments: {columns: [zip_prefix]}
      - vouch.row_count:
          name: dim_geolocation_not_empty
          arguments: {min: 1}
      - vouch.references:
          name: dim_geolocation_state_known
          arguments: {column_name: state, to: ref('brazilian_states'), field: state}
      - vouch.holds:
          name: dim_geolocation_centroid_is_in_brazil
          arguments:
            expression: >-
              coalesce(latitude between -33.76 and 5.28 and longitude between -74 and -28.8,
              valid_point_count = 0)
      - vouch.reconciles:
          name: dim_geolocation_has_every_point
          arguments:
            to: ref('stg_olist__geolocation')
            group_by: zip_prefix
            to_where: not is_quarantined
            measures: [sum(point_count), sum(valid_point_count)]
            to_measures: [count(*), count(*) filter (where is_verified)]
    columns:
      - name: zip_prefix
        data_type: string
        description: The first five digits of a postal code, as text.
        constraints: [{type: not_null}]
      - name: city
        data_type: string
        description: >-
          The city of the place that most of the prefix's points name. NULL when that place has
          none.
      - name: state
        data_type: string
        description: The two-letter code of that place's state. NULL when it has none.
      - name: latitude
        data_type: double
        description: >-
          The mean latitude of the valid points, repeats included, in degrees north. NULL when no
          point is valid.
      - name: longitude
        data_type: double
        description: >-
          The mean longitude of the valid points, repeats included, in degrees east. NULL when no
          point is valid.
      - name: point_count
        data_type: bigint
        description: The number of points received for the prefix.
        constraints: [{type: not_null}]
      - name: valid_point_count
        data_type: bigint
        description: The number of its points that are readable and in Brazil.
        constraints: [{type: not_null}]
      - name: has_no_centroid
        data_type: boolean
        description: True when the prefix has no valid point. The row is then not verified.
        constraints: [{type: not_null}]
      - name: has_several_states
        data_type: boolean
        description: >-
          True when its points name more than one state. A note: the row stays verified.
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
