unit_tests:
  - name: each_fault_of_a_line_has_its_reason
    model: int_sales__order_items_joined
    given:
      - input: ref('stg_olist__order_items')
        format: csv
        rows: |
          order_id,order_item_id,product_id,seller_id,price_brl,freight_value_brl,is_quarantined
          good,1,p,s,0.01,0,false
          good,2,,s,0,0,false
          good,3,gone,gone,5,-0.01,false
          good,4,p,s,,0,false
          good,5,p,s,5,0,true
          reviewed_twice,1,p,s,5,0,false
          nowhere,1,p,s,5,0,false
      - input: ref('stg_olist__orders')
        rows:
          - {order_id: good, order_status: shipped, was_delivered: false, is_quarantined: false}
          - {order_id: reviewed_twice, order_status: shipped, was_delivered: false, is_quarantined: false}
      - input: ref('stg_olist__order_reviews')
        rows:
          - {order_id: good, has_duplicate_key: false}
          - {order_id: reviewed_twice, has_duplicate_key: true}
          - {order_id: reviewed_twice, has_duplicate_key: true}
      - &products
        input: ref('stg_olist__products')
        rows: [{product_id: p, is_quarantined: false}, {product_id: null, is_quarantined: true}]
      - &sellers
        input: ref('stg_olist__sellers')
        rows: [{seller_id: s, is_quarantined: false}]
    expect:
      format: csv
      rows: |
        order_id,order_item_id,is_verified,quality_issue_reason
        good,1,true,
        good,2,false,MISSING_PRODUCT+INVALID_PRICE
        good,3,false,MISSING_PRODUCT+INVALID_PRICE+UNKNOWN_SELLER
        good,4,false,INVALID_PRICE
        reviewed_twice,1,false,DUPLICATE_REVIEW
        nowhere,1,false,UNKNOWN_ORDER

  - name: delivery_comes_after_every_step_that_has_a_time
    model: int_sales__order_items_joined
    given:
      - input: ref('stg_olist__order_items')
        format: csv
        rows: |
          order_id,is_quarantined
          same_second,false
          before_purchase,false
          before_approval,false
          before_hand_over,false
          never_approved,false
          unreadable_approval,false
          no_date,false
          shipped_before_approval,false
      - input: ref('stg_olist__orders')
        format: csv
        rows: |
          order_id,order_status,purchased_at,approved_at,shipped_at,delivered_at,was_approved,was_shipped,was_delivered,is_quarantined
          same_second,delivered,2026-01-01,2026-01-01,2026-01-01,2026-01-01,true,true,true,false
          before_purchase,canceled,2026-01-05,,,2026-01-04,false,false,true,false
          before_approval,delivered,2026-01-01,2026-01-05,2026-01-02,2026-01-04,true,true,true,false
          before_hand_over,delivered,2026-01-01,2026-01-02,2026-01-05,2026-01-04,true,true,true,false
          never_approved,delivered,2026-01-01,,2026-01-02,2026-01-04,false,true,true,false
          unreadable_approval,delivered,2026-01-01,,2026-01-02,2026-01-04,true,true,true,false
          no_date,delivered,2026-01-01,2026-01-02,2026-01-03,,true,true,false,false
          shipped_before_approval,delivered,2026-01-01,2026-01-03,2026-01-02,2026-01-04,true,true,true,false
      - {input: ref('stg_olist__order_reviews'), rows: []}
      - *products
      - *sellers
    expect:
      format: csv
      rows: |
        order_id,has_timestamp_violation
        same_second,false
        before_purchase,true
        before_approval,true
        before_hand_over,true
        never_approved,false
        unreadable_approval,true
        no_date,true
        shipped_before_approval,false

  - name: a_persons_orders_are_numbered_without_gaps_or_ties
    model: int_customers__prep
    given:
      - input: ref('stg_olist__customers')
        format: csv
        rows: |
          customer_id,customer_unique_id,is_quarantined
          c1,ana,false
          c2,ana,false
          c3,ana,false
          c4,ana,false
          c5,ana,false
          c6,,false
      - input: ref('stg_olist__orders')
        format: csv
        rows: |
          order_id,customer_id,purchased_at,is_quarantined
          b,c1,2026-01-02,false
          a,c2,2026-01-02,false
          z,c3,2026-01-01,false
          undated,c4,,false
          nobodys,c6,2026-01-01,false
      - {input: ref('stg_olist__geolocation'), rows: []}
    expect:
      format: csv
      rows: |
        customer_id,order_sequence_number
        c3,1
        c2,2
        c1,3
        c4,4
        c5,
        c6,

  - name: the_category_is_english_else_portuguese_else_unknown
    model: int_products__enriched
    given:
      - input: ref('stg_olist__products')
        format: csv
        rows: |
          product_id,category_portuguese,weight_g,length_cm,height_cm,width_cm,is_quarantined
          a,livros,0,1,1,1,false
          b,aquarios,1,1,,1,false
          c,,1,1,1,1,false
      - input: ref('stg_olist__category_translations')
        rows:
          - {category_portuguese: livros, category_english: books, is_quarantined: false}
          - {category_portuguese: livros, category_english: tomes, is_quarantined: true}
    expect:
      format: csv
      rows: |
        product_id,category,is_verified,quality_issue_reason
        a,books,true,ZERO_WEIGHT
        b,aquarios,true,MISSING_TRANSLATION+MISSING_DIMENSIONS
        c,Unknown,true,MISSING_CATEGORY

  - name: a_centroid_leaves_out_points_outside_brazil
    model: int_geolocation__centroids
    given:
      - input: ref('stg_olist__geolocation')
        format: csv
        rows: |
          zip_prefix,state,latitude,longitude,is_verified,is_quarantined
          01000,SP,-23,-46,true,false
          01000,SP,-23,-46,true,false
          01000,RJ,-20,-43,true,false
          01000,SP,38,-9,false,false
          02000,SP,38,-9,false,false
    expect:
      rows:
        - {zip_prefix: "01000", state: SP, latitude: -22, longitude: -45, quality_issue_reason: SEVERAL_STATES}
        - {zip_prefix: "02000", state: SP, latitude: null, longitude: null, quality_issue_reason: NO_CENTROID}
