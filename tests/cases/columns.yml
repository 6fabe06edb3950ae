# A case is rows, a test, its arguments and the exact findings. Each table gets a column `id`, the
# row's position, which is the row_key. The clock reads 2026-09-21 12:00 UTC, and the session's time
# zone is deliberately not UTC. `lacking` names the engines that have no type for a case's values.

- {check: vouch.required, arguments: {column_name: x}, given: {model: [{x: ""}, {x: a}]}, findings: []}
- {check: vouch.required, arguments: {column_name: x}, given: {model: {types: {x: integer}}}, findings: []}
- check: vouch.required
  arguments: {column_name: x, missing_values: ["", n/a, -1]}
  given: {model: [{x: " \t"}, {x: " N/A"}, {x: "-1"}, {x: na}, {x: null}]}
  findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}, {row_key: 5}]
- check: vouch.required
  arguments: {columns: [a, b, c], at_least: 2}
  given: {model: [{a: 1, b: 1}, {c: 1}, {a: 1, b: 1, c: 1}]}
  findings: [{row_key: 2, observed: "NULL, NULL, 1"}]
- check: vouch.required
  arguments: {columns: [unit price, 'say "hi"', Amount (USD)]}
  given: {model: [{unit price: 1, 'say "hi"': 1, Amount (USD): 1}, {unit price: 1, Amount (USD): 1}]}
  findings: [{row_key: 2}]
- check: vouch.required
  arguments: {column_name: status, key: [observed, row_key]}
  given: {model: [{status: null, observed: a, row_key: b}, {status: fail, observed: c, row_key: d}]}
  findings: [{row_key: "a, b"}]

# The optional arguments, which every row test shares.
- check: vouch.required
  arguments: {column_name: x, where: shop = 'b'}
  given: &gaps {model: [{shop: a}, {shop: a}, {shop: b}, {shop: b, x: 1}, {shop: b, x: 1}]}
  findings: [{row_key: 3}]
- {check: vouch.required, arguments: {column_name: x, tolerance: 3}, given: *gaps, findings: []}
- {check: vouch.required, arguments: {column_name: x, tolerance: 2}, given: *gaps, findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}]}
- {check: vouch.required, arguments: {column_name: x, tolerance: 0.6}, given: *gaps, findings: []}
- {check: vouch.required, arguments: {column_name: x, tolerance: 59%}, given: *gaps, findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}]}
- {check: vouch.required, arguments: {column_name: x, tolerance: 50%, group_by: shop}, given: *gaps, findings: [{row_key: 1}, {row_key: 2}]}
- {check: vouch.required, arguments: {column_name: x, tier: go, where: id = 1}, given: *gaps, dbt: warn, findings: [{row_key: 1}]}

- {check: vouch.in_set, arguments: {column_name: x, values: [7]}, given: {model: [{x: "007"}, {x: "7"}, {x: x}]}, findings: [{row_key: 1}, {row_key: 3}]}
- {check: vouch.in_set, arguments: {column_name: x, values: [1, 2.5]}, given: {model: [{x: 1.0}, {x: 2.5}, {x: 3.0}]}, findings: [{row_key: 3}]}
- {check: vouch.in_set, arguments: {column_name: x, values: [true]}, given: {model: [{x: true}, {x: false}]}, findings: [{row_key: 2}]}
- {check: vouch.in_set, arguments: {column_name: x, values: ['a\b', "'); --"]}, given: {model: [{x: 'a\b'}, {x: "'); --"}, {x: A\B}]}, findings: [{row_key: 3}]}
- {check: vouch.in_set, arguments: {column_name: lower(x), values: [web]}, given: {model: [{x: WEB}]}, findings: []}

- {check: vouch.not_in_set, arguments: {column_name: x, values: [test]}, given: {model: [{x: real}]}, findings: []}
- {check: vouch.not_in_set, arguments: {column_name: x, values: [test]}, given: {model: [{x: test}, {x: null}]}, findings: [{row_key: 1}, {row_key: 2}]}

- check: vouch.in_range
  arguments: {column_name: x, min: 0, max: 10}
  given: &numbers {model: [{x: -0.5}, {x: 0.0}, {x: 5.0}, {x: 10.0}, {x: null}]}
  findings: [{row_key: 1, expected: at least 0 and at most 10}, {row_key: 5, expected: at least 0 and at most 10}]
- {check: vouch.in_range, arguments: {column_name: x, min: -1, allow_null: true}, given: *numbers, findings: []}
- check: vouch.in_range
  arguments: {column_name: x, min: 0, max: 10, exclusive: true, allow_null: true}
  given: *numbers
  findings: [{row_key: 1}, {row_key: 2}, {row_key: 4}]
- {check: vouch.in_range, arguments: {column_name: x, min: 0}, given: {model: [{x: .inf}]}, findings: [{row_key: 1}]}
- {check: vouch.in_range, arguments: {column_name: x, max: "2026-01-31"}, given: {model: [{x: 2026-01-31}, {x: 2026-02-01}]}, findings: [{row_key: 2}]}

- {check: vouch.has_length, arguments: {column_name: x, min: 3, max: 3}, given: {model: [{x: são}]}, findings: []}
- {check: vouch.has_length, arguments: {column_name: x, min: 1, max: 2}, given: {model: [{x: ""}, {x: abc}, {x: null}]}, findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}]}

- {check: vouch.matches, arguments: {column_name: x, pattern: '\d{5}'}, given: {model: [{x: "01310"}]}, findings: []}
- check: vouch.matches
  arguments: {column_name: x, pattern: a|b}
  given: {model: [{x: ab}, {x: b}, {x: "a\n"}, {x: null}]}
  findings: [{row_key: 1}, {row_key: 3}, {row_key: 4}]
- {check: vouch.matches, arguments: {column_name: x, pattern: .*test.*, negate: true}, given: {model: [{x: a test}, {x: real}]}, findings: [{row_key: 1}]}
- check: vouch.matches
  arguments: {column_name: x, format: email}
  given: {model: [{x: o'neil+1@mail.example.com}, {x: a@b}, {x: a..b@example.com}, {x: a b@example.com}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}]
- check: vouch.matches
  arguments: {column_name: x, format: uuid}
  given: {model: [{x: 123e4567-E89B-12d3-a456-426614174000}, {x: 123e4567e89b12d3a456426614174000}]}
  findings: [{row_key: 2}]
- check: vouch.matches
  arguments: {column_name: x, format: url}
  given: {model: [{x: "https://example.com:8080/a?b=c"}, {x: example.com}, {x: "http://example.com/a b"}]}
  findings: [{row_key: 2}, {row_key: 3}]
- {check: vouch.matches, arguments: {column_name: x, format: lower_case}, given: &cased {model: [{x: são 1}, {x: sÃo}, {x: SÃO 1}]}, findings: [{row_key: 2}, {row_key: 3}]}
- {check: vouch.matches, arguments: {column_name: x, format: upper_case}, given: *cased, findings: [{row_key: 1}, {row_key: 2}]}

- {check: vouch.parses_as, arguments: {column_name: x, type: integer}, given: {model: [{x: "12.0"}, {x: "-3"}]}, findings: []}
- check: vouch.parses_as
  arguments: {column_name: x, type: integer, allow_null: true}
  given: {model: [{x: "2.6"}, {x: "0x1F"}, {x: "1_000"}, {x: "99999999999999999999"}, {x: null}]}
  findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}, {row_key: 4}]
- {check: vouch.parses_as, arguments: {column_name: x, type: money}, given: {model: [{x: "12.340"}, {x: "12.345"}, {x: "."}]}, findings: [{row_key: 2}, {row_key: 3}]}
- {check: vouch.parses_as, arguments: {column_name: x, type: double}, given: {model: [{x: "1.5e-3"}, {x: NaN}, {x: inf}]}, findings: [{row_key: 2}, {row_key: 3}]}
- {check: vouch.parses_as, arguments: {column_name: x, type: boolean}, given: {model: [{x: "TRUE"}, {x: "2"}]}, findings: [{row_key: 2}]}
- {check: vouch.parses_as, arguments: {column_name: x, type: date}, given: {model: [{x: "2024-02-29"}, {x: "2026-02-29"}, {x: "2026-01-01 10:00"}]}, findings: [{row_key: 2}, {row_key: 3}]}
- {check: vouch.parses_as, arguments: {column_name: x, type: timestamp}, given: {model: [{x: "2026-01-02T10:00+02:00"}, {x: epoch}, {x: "26-01-02"}]}, findings: [{row_key: 2}, {row_key: 3}]}
- check: vouch.parses_as
  arguments: {column_name: x, type: json}
  given: {model: [{x: '{"nan": "a\",]"}'}, {x: "{a: 1}"}, {x: "[1,]"}, {x: "[NaN]"}, {x: ""}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}]

- check: vouch.in_sequence
  arguments: {column_name: x, order_by: id, operator: ">="}
  given: &rising {model: [{x: 1}, {x: 2}, {x: 2}]}
  findings: []
- {check: vouch.in_sequence, arguments: {column_name: x, order_by: id, operator: ">"}, given: *rising, findings: [{row_key: 3, observed: 2 after 2}]}
- {check: vouch.in_sequence, arguments: {column_name: x, order_by: id, operator: "<="}, given: *rising, findings: [{row_key: 2}]}
- check: vouch.in_sequence
  arguments: {column_name: x, order_by: id, operator: ">", allow_null: true}
  given: &hidden_fall {model: [{x: 5}, {x: null}, {x: 4}]}
  findings: [{row_key: 3}]
- {check: vouch.in_sequence, arguments: {column_name: x, order_by: id, operator: "<"}, given: *hidden_fall, findings: [{row_key: 2}]}
- check: vouch.in_sequence
  arguments: {column_name: x, step: 1, group_by: g}
  given: {model: [{g: a, x: 2}, {g: a, x: 1}, {g: b, x: 1}, {g: b, x: 3}]}
  findings: [{row_key: 4, observed: 3 after 1}]
- {check: vouch.in_sequence, arguments: {column_name: x, step: 1 day}, given: {model: [{x: 2026-01-31}, {x: 2026-02-01}, {x: 2026-02-03}]}, findings: [{row_key: 3}]}
- {check: vouch.in_sequence, arguments: {column_name: x, step: 0.1}, given: {model: [{x: 0.1}, {x: 0.2}, {x: 0.3}]}, findings: []}

- {check: vouch.no_outliers, arguments: {column_name: x}, given: {model: [{x: 9}, {x: 10}, {x: 11}, {x: 12}, {x: 14}]}, findings: []}
- check: vouch.no_outliers
  arguments: {column_name: x}
  given: {model: [{x: 9.0}, {x: 10.0}, {x: 11.0}, {x: 12.0}, {x: 1200.0}, {x: .nan}, {x: null}]}
  findings: [{row_key: 5}, {row_key: 6}, {row_key: 7}]

# A plain comparison is written without `is not true`, and still lets no NULL, NaN or infinity through.
- check: vouch.holds
  arguments: {expression: low <= high}
  given:
    model:
      - {low: 1.0, high: 2.0}
      - {low: null, high: 2.0}
      - {low: 1.0, high: null}
      - {low: -.inf, high: 2.0}
      - {low: 1.0, high: .nan}
      - {low: .nan, high: .nan}
      - {low: 3.0, high: 2.0}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}, {row_key: 6}, {row_key: 7}]
