unit_tests:
  - name: values_are_read_exactly_or_not_at_all
    model: stg_olist__order_items
    given:
      - input: source('olist', 'order_items')
        format: csv
        rows: |
          _row_id,_is_current,order_id,order_item_id,price,shipping_limit_date
          1,true,a,1.0,12.50,2026-01-02T10:00:00+02:00
          2,true,b,1,12.345,2026-01-02T10:00Z
          3,true,c,1,NaN,26-01-02
          4,true,d,1,0x1F,epoch
          5,true,e,2.6,1.500,2026-02-30
          6,false,f,1,1.00,
    expect:
      rows:
        - {order_id: a, order_item_id: 1, price_brl: 12.5, ship_by_at: "2026-01-02 08:00:00", unreadable_values: null}
        - {order_id: b, order_item_id: 1, price_brl: null, ship_by_at: "2026-01-02 10:00:00", unreadable_values: price=12.345}
        - {order_id: c, order_item_id: 1, price_brl: null, ship_by_at: null, unreadable_values: shipping_limit_date=26-01-02; price=NaN}
        - {order_id: d, order_item_id: 1, price_brl: null, ship_by_at: null, unreadable_values: shipping_limit_date=epoch; price=0x1F}
        - {order_id: e, order_item_id: null, price_brl: 1.5, ship_by_at: null, unreadable_values: order_item_id=2.6; shipping_limit_date=2026-02-30}

  - name: the_first_well_formed_row_of_a_key_survives
    model: stg_olist__sellers
    given:
      - input: source('olist', 'sellers')
        format: csv
        rows: |
          _row_id,_is_current,_defect,seller_id,seller_zip_code_prefix
          1,true,too many fields,a,01310
          3,true,,a,99999
          2,true,,a,1310
          4,true,,,01310
          5,true,,,01310
    expect:
      rows:
        - {_row_id: 1, zip_prefix: "01310", quality_issue_reason: MALFORMED_RECORD, is_quarantined: true}
        - {_row_id: 2, zip_prefix: "01310", quality_issue_reason: null, is_quarantined: false}
        - {_row_id: 3, zip_prefix: "99999", quality_issue_reason: DUPLICATE_KEY, is_quarantined: true}
        - {_row_id: 4, zip_prefix: "01310", quality_issue_reason: MISSING_KEY, is_quarantined: true}
        - {_row_id: 5, zip_prefix: "01310", quality_issue_reason: MISSING_KEY, is_quarantined: true}

  - name: the_islands_are_in_brazil
    model: stg_olist__geolocation
    given:
      - input: source('olist', 'geolocation')
        format: csv
        rows: |
          _is_current,geolocation_zip_code_prefix,geolocation_city,geolocation_lat,geolocation_lng
          true,53990,noronha,-3.85,-32.42
          true,53990,open sea,-10,-32.42
          true,53990,lisbon,38.72,-9.14
          true,53990,unreadable,south,-46.6
    expect:
      rows:
        - {city: noronha, is_outside_brazil: false}
        - {city: open sea, is_outside_brazil: true}
        - {city: lisbon, is_outside_brazil: true}
        - {city: unreadable, is_outside_brazil: true}
