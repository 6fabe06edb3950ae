sources:
  - name: crm
    description: A full export of the CRM, as text. A new delivery supersedes the last one.
    schema: "{{ 'raw' if target.schema == 'main' else target.schema ~ '_raw' }}"
    config:
      loaded_at_field: _loaded_at
      tags: [crm]
      meta: {owner: sales-operations, system_of_record: CRM, grain: [_file, _line]}
    tables:
      - name: opportunities
        description: One row a sales opportunity, at its latest stage.
        config:
          meta: {entity: sales opportunity, key: [opportunity_id]}
          freshness:
            warn_after: {count: 7, period: day}
            error_after: {count: 35, period: day}
            filter: _is_current
        data_tests:
          - vouch.source_fresh: {name: raw_opportunities_fresh}
          - vouch.unique_key:
              name: raw_opportunities_key
              arguments: {columns: [opportunity_id]}
              config: {where: _is_current}
        columns:
          - name: opportunity_id
          - name: stage
          - {name: close_date, config: {meta: {kind: date}}}
          - {name: amount, config: {meta: {kind: number, currency: unknown}}}
          - {name: type, config: &optional {meta: {optional: true}}}
          - {name: acv, config: {meta: {kind: number, currency: unknown, optional: true}}}
          - {name: start_date, config: &optional_date {meta: {kind: date, optional: true}}}
          - {name: end_date, config: *optional_date}
          - {name: source_system, config: *optional}
          - {name: sf_id, config: *optional}
