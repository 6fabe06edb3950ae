- check: vouch.references
  arguments: {column_name: x, to: other, field: x, allow_null: true}
  given: &children {model: [{x: 1}, {x: null}], other: [{x: 1, live: false}, {x: 1, live: false}]}
  findings: []
- {check: vouch.references, arguments: {column_name: x, to: other, field: x}, given: *children, findings: [{row_key: 2}]}
- {check: vouch.references, arguments: {column_name: x, to: other, field: x, to_where: live, allow_null: true}, given: *children, findings: [{row_key: 1}]}
- check: vouch.references
  arguments: {columns: [a, b], to: other, field: [b, a]}
  given: {model: [{a: 1, b: 2}, {a: 2, b: 1}, {a: 1}], other: [{b: 1, a: 2}, {b: 1}]}
  findings: [{row_key: 2}, {row_key: 3}]
- check: vouch.references
  arguments: {column_name: c, to: other, field: c, as_of: at, valid_from: since, valid_to: until}
  given:
    model: [{c: 1, at: 2026-01-01}, {c: 1, at: 2026-02-01}, {c: 1, at: 2025-12-31}, {c: 1, at: 2026-06-01}, {c: 1}]
    other: [{c: 1, since: 2026-01-01, until: 2026-02-01}, {c: 1, since: 2026-03-01}]
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 5}]
# A field that the parent lacks is an error. Unqualified, it would bind to the child and always match.
- {check: vouch.references, arguments: {column_name: x, to: other, field: x}, given: {model: [{x: 1}], other: [{y: 2}]}, dbt: error, findings: []}

- check: vouch.reconciles
  arguments: {to: other, measures: [count(*), sum(x), max(g)], group_by: g}
  given: {model: [{g: a, x: 1}, {g: a, x: 2}], other: [{g: a, x: 3}, {g: a, x: 0}]}
  findings: []
- check: vouch.reconciles
  arguments: {to: other, measures: [count(*), sum(x)]}
  given: &doubled {model: [{x: 101}, {x: 0}], other: [{x: 100}]}
  findings: [{row_key: "all rows: count(*)"}, {row_key: "all rows: sum(x)"}]
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)], tolerance: 1%}, given: *doubled, findings: []}
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)], tolerance: 0.00999}, given: *doubled, findings: [{observed: 101}]}
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)], within: 1}, given: *doubled, findings: []}
- {check: vouch.reconciles, arguments: {to: other, operator: "<"}, given: *doubled, findings: [{observed: 2, expected: 1}]}
- {check: vouch.reconciles, arguments: {to: other, operator: ">"}, given: *doubled, findings: []}
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)], tolerance: 0.02}, given: {model: [{x: -101}], other: [{x: -100}]}, findings: []}
- check: vouch.reconciles
  arguments: {to: other, group_by: colour, to_group_by: hue}
  given: {model: [{colour: red}, {colour: null}], other: [{hue: red}, {hue: red}, {hue: null}, {hue: blue}]}
  findings: [{row_key: red, observed: 1}, {row_key: blue, observed: no rows}]
- check: vouch.reconciles
  arguments: {to: other, measures: [sum(x)], to_measures: [sum(y)], group_by: g, allow_null: true}
  given: {model: [{g: a}, {g: b}, {g: c, x: 0}], other: [{g: a}, {g: b, y: 0}]}
  findings: [{row_key: b}, {row_key: c}]
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)]}, given: &no_other {model: [{x: 0}], other: {types: {x: integer}}}, findings: [{expected: no rows}]}
- {check: vouch.reconciles, arguments: {to: other, measures: [sum(x)], optional: true}, given: *no_other, findings: [{status: no_data}]}
- {check: vouch.reconciles, arguments: {to: other, where: "false"}, given: *no_other, findings: [{status: no_data}]}

- {check: vouch.same_rows, arguments: {to: other}, given: {model: [{a: 1, b: null}], other: [{B: null, a: 1}]}, findings: []}
# Of one size, and every row of the model is in the other.
- check: vouch.same_rows
  arguments: {to: other, exclude: [id]}
  given: {model: [{a: 1, b: null}, {a: 2, b: 5}, {a: 1, b: null}], other: [{a: 1, b: null}, {a: 2, b: 5}, {a: 2, b: 5}]}
  findings: [{row_key: "1, NULL", expected: no row}, {row_key: "2, 5", expected: a row}]
- {check: vouch.same_rows, arguments: {to: other}, given: {model: [{a: 1, b: 2}], other: [{b: 1, a: 2}]}, findings: [{expected: no row}, {expected: a row}]}
- {check: vouch.same_rows, arguments: {to: other}, given: {model: [{a: 1, b: null}], other: [{a: 1}]}, findings: [{row_key: b, observed: extra column}]}
- check: vouch.same_rows
  arguments: {to: other, columns: [k, x], key: k}
  given: &drifted
    model: [{k: a, x: 1}, {k: b, x: 2}, {k: c, x: 3}, {k: a, x: 1}]
    other: [{k: a, x: 1}, {k: b, x: 9}, {k: d, x: 4}]
  findings:
    - {row_key: a, observed: "extra: 1", expected: no row}
    - {row_key: b, observed: "changed: 2", expected: 9}
    - {row_key: c, observed: "extra: 3", expected: no row}
    - {row_key: d, observed: missing, expected: 4}
- {check: vouch.same_rows, arguments: {to: other, columns: [k, x], key: k, tolerance: 4}, given: *drifted, findings: []}
- {check: vouch.same_rows, arguments: {to: other, columns: {x: y}, round: {x: 2}}, given: {model: [{x: 1.001}], other: [{y: 1.002}]}, findings: []}
- {check: vouch.same_rows, arguments: {to: other, columns: [x]}, given: {model: [{x: "007"}], other: [{x: 7}]}, findings: [{row_key: "007"}, {row_key: 7}]}

- check: vouch.conserves
  arguments: {to: other, amounts: {x: text}, set_aside: rejects}
  given: &split {model: [{x: 1.5}], rejects: [{x: 2.0}, {x: null}], other: [{text: "1.50"}, {text: "2"}, {text: "2.345"}]}
  findings: []
- check: vouch.conserves
  arguments: {to: other, amounts: {x: text}}
  given: *split
  findings: [{row_key: rows, observed: 1, expected: 3}, {row_key: x, observed: 1.5, expected: "3.50"}]
