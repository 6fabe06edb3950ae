sources:
  - name: atlasmart
    description: >
      Events from the store, as text, in UTC and USD. Each delivery is appended, and a row may be
      delivered more than once.
    schema: "{{ 'raw' if target.schema == 'main' else target.schema ~ '_raw' }}"
    config:
      loaded_at_field: _loaded_at
      tags: [atlasmart]
      meta: {owner: store-data, system_of_record: AtlasMart order service, grain: [_row_id]}
    tables:
      - name: atlasmart_sales
        description: One row a delivery of a sale event. An event is one paid order line.
        config:
          meta: {entity: store sale, key: [event_id], appended: true}
          freshness:
            warn_after: {count: 1, period: day}
            error_after: {count: 2, period: day}
        data_tests:
          - vouch.source_fresh: {name: raw_atlasmart_sales_fresh}
        columns:
          - name: event_id
          - name: order_id
          - {name: line_id, config: &number {meta: {kind: number}}}
          - name: customer_id
          - name: product_id
          - name: channel
          - {name: quantity, config: *number}
          - {name: amount_usd, config: &usd {meta: {kind: number, currency: USD}}}
          - {name: cost_usd, config: *usd}
          - {name: event_at, config: &timestamp {meta: {kind: timestamp}}}

      - name: atlasmart_customers
        description: One row a version of a customer. Versions come only when something changes.
        config:
          meta: {entity: store customer, key: [customer_id, valid_from], appended: true}
          freshness:
            warn_after: {count: 30, period: day}
        data_tests:
          - vouch.source_fresh: {name: raw_atlasmart_customers_fresh}
        columns:
          - name: customer_id
          - {name: email_address, config: {meta: {restricted: true}}}
          - name: customer_type
          - {name: valid_from, config: *timestamp}

      - name: atlasmart_corrections
        description: One row a request that an event replace the accepted one on its order line.
        config:
          meta: {entity: store sale correction, key: [event_id], appended: true, optional: true}
          freshness:
            warn_after: {count: 365, period: day}
        data_tests:
          - vouch.source_fresh: {name: raw_atlasmart_corrections_fresh}
        columns:
          - name: event_id
          - name: approved_by
          - name: reason
