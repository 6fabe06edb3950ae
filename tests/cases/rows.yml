- {check: vouch.holds, arguments: {expression: x is null}, given: {model: [{x: null}, {x: 1}]}, findings: [{row_key: 2}]}
- {check: vouch.holds, arguments: {expression: isnan(x)}, given: {model: [{x: .nan}]}, findings: []}
- {check: vouch.holds, arguments: {expression: a = 1 or b = 'a' -- a comment}, given: {model: [{a: 1, b: x, c: .nan}]}, findings: []}
- check: vouch.holds
  arguments: {expression: paid_at is not null, when: status = 'paid'}
  given: {model: [{status: open}, {status: paid}, {status: paid, paid_at: 2026-01-01}, {status: null}]}
  findings: [{row_key: 2}, {row_key: 4}]

- check: vouch.holds
  arguments: {expression: "x = lag(x, 1, 0) over (order by id) + 1"}
  given: &counted {model: [{x: 1}, {x: 2}, {x: 4}, {x: 5}]}
  findings: [{row_key: 3}]
- check: vouch.assertions
  arguments: {conditions: {skips: "x = lag(x, 1, 0) over (order by id) + 1", big: x < 5}}
  given: *counted
  findings: [{row_key: 3, observed: skips}, {row_key: 4, observed: big}]

- {check: vouch.compares, arguments: {column_name: a, operator: "<", to: b}, given: {model: [{a: 2026-01-01, b: 2026-01-02}]}, findings: []}
- check: vouch.compares
  arguments: {column_name: a, operator: "<", to: b}
  given: {model: [{a: 1, b: 1}, {a: 1, b: null}, {a: 0, b: 1}]}
  findings: [{row_key: 1}, {row_key: 2}]
- {check: vouch.compares, arguments: {column_name: a, operator: "!=", to: b}, given: {model: [{a: x, b: x}, {a: x, b: y}]}, findings: [{row_key: 1}]}
- check: vouch.compares
  arguments: {columns: [net, tax], to: gross}
  given: {model: [{net: 1.1, tax: 2.2, gross: 3.3}, {net: 3.3, tax: null, gross: 3.3}, {net: 1.0, tax: 1.0, gross: 2.001}]}
  findings: [{row_key: 2}, {row_key: 3}]
- check: vouch.compares
  arguments: {column_name: a, to: b, within: 0.01}
  given:
    model:
      types: {a: "decimal(18,2)", b: "decimal(18,2)"}
      rows: [{a: "13591643.70", b: "13591643.71"}, {a: "1.00", b: "1.02"}]
  findings: [{row_key: 2}]

- check: vouch.in_set
  arguments: {columns: [country, currency], values: [[BR, BRL], [US, USD]]}
  given: {model: [{country: BR, currency: BRL}, {country: BR, currency: USD}, {country: US}]}
  findings: [{row_key: 2}, {row_key: 3}]

- {check: vouch.all_different, arguments: {columns: [a, b, c]}, given: {model: [{a: 1, b: 2, c: 3}]}, findings: []}
- check: vouch.all_different
  arguments: {columns: [a, b, c], allow_null: true}
  given: {model: [{a: 1, b: 2, c: 1}, {a: 1, b: 2}, {a: 1, b: 1}]}
  findings: [{row_key: 1}, {row_key: 3}]

- {check: vouch.unique_key, arguments: {columns: [a, b]}, given: {model: [{a: EU-W, b: "7"}, {a: EU, b: W-7}]}, findings: []}
- check: vouch.unique_key
  arguments: {column_name: x}
  given: &repeats {model: [{x: 1, g: a}, {x: 1, g: b}, {x: 2, g: a}, {x: null, g: a}, {x: null, g: a}]}
  findings: [{row_key: 1}, {row_key: 2}, {row_key: 4}, {row_key: 5}]
- {check: vouch.unique_key, arguments: {column_name: x, allow_null: true}, given: *repeats, findings: [{row_key: 1}, {row_key: 2}]}
- {check: vouch.unique_key, arguments: {column_name: x, allow_null: true, group_by: g}, given: *repeats, findings: []}
- {check: vouch.unique_key, arguments: {column_name: x, where: "id in (1, 3)"}, given: *repeats, findings: []}

- {check: vouch.first_of, arguments: {column_name: x, order_by: id, allow_null: true}, given: *repeats, findings: [{row_key: 2}]}
- {check: vouch.first_of, arguments: {column_name: g, order_by: id, unless: "id in (1, 3)"}, given: *repeats, findings: [{row_key: 4}, {row_key: 5}]}
- {check: vouch.first_of, arguments: {columns: [x, g], order_by: id, allow_null: true}, given: *repeats, findings: []}

- check: vouch.no_overlaps
  arguments: {start: a, end: b}
  given: &apart {model: [{a: 1, b: 2}, {a: 2, b: 3}, {a: 5, b: 6}]}
  findings: []
- {check: vouch.no_overlaps, arguments: {start: a, end: b, gaps: not_allowed}, given: *apart, findings: [{row_key: 3}]}
- {check: vouch.no_overlaps, arguments: {start: a, end: b, gaps: required}, given: *apart, findings: [{row_key: 2}]}
- check: vouch.no_overlaps
  arguments: {start: a, end: b}
  given: {model: [{a: 1, b: 9}, {a: 2, b: 3}, {a: 4, b: 5}, {a: 10, b: 10}, {a: 12, b: 11}, {a: 20}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}, {row_key: 6}]
- check: vouch.no_overlaps
  arguments: {start: a, end: b, group_by: g, allow_null: true, allow_empty: true}
  given: {model: [{g: x, a: 1, b: 1}, {g: x, a: 1}, {g: y, a: 1}, {g: y, a: 5, b: 6}]}
  findings: [{row_key: 4}]

- check: vouch.assertions
  arguments: {conditions: &conditions {missing_email: email is not null, "it's negative": x >= 0}}
  given: {model: [{email: a, x: 0}]}
  findings: []
- check: vouch.assertions
  arguments: {conditions: *conditions}
  given: {model: [{x: -1}, {email: a, x: 1}, {email: a}]}
  findings: [{row_key: 1, observed: missing_email+it's negative}, {row_key: 3, observed: it's negative}]
