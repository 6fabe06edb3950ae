# `earlier` holds the model's rows in the runs before this one, oldest first.

- {check: vouch.schema_unchanged, earlier: [[{a: 1}]], given: {model: [{a: 2}]}, findings: []}
- check: vouch.schema_unchanged
  earlier: [[{a: 1, b: 1}]]
  given: {model: [{a: text, c: 1}]}
  findings: [{row_key: a, expected: INTEGER}, {row_key: b, expected: INTEGER}, {row_key: c, expected: no such column}]
- {check: vouch.schema_unchanged, given: {model: [{a: 1}]}, findings: [{status: no_data}, {status: no_data}]}

- check: vouch.closed_periods_unchanged
  arguments: &monthly {column_name: at, expression: sum(x)}
  earlier: [[{at: 2026-07-01, x: 0.1}, {at: 2026-07-02, x: 0.2}]]
  given: {model: [{at: 2026-07-01, x: 0.3}, {at: 2026-08-01, x: 7.0}, {at: 2026-09-01, x: 9.0}]}
  findings: []
- check: vouch.closed_periods_unchanged
  arguments: *monthly
  earlier: [[{at: 2026-05-01, x: 5}, {at: 2026-07-01, x: 5}, {at: 2026-08-01, x: 5}]]
  given: {model: [{at: 2026-04-01, x: 1}, {at: 2026-05-01, x: 5}, {at: 2026-06-01, x: 2}, {at: 2026-07-01, x: 8}]}
  findings:
    - {row_key: 2026-04-01, measured: 1.0}
    - {row_key: 2026-06-01, measured: 2.0}
    - {row_key: 2026-07-01, measured: 3.0}
    - {row_key: 2026-08-01, measured: -5.0}
- {check: vouch.closed_periods_unchanged, arguments: *monthly, given: {model: [{at: 2026-07-01, x: 1}]}, findings: [{status: no_data}]}

- check: vouch.stays_steady
  arguments: &count {measure: row_count, max_change: 50%, min_history: 2}
  earlier: &two_runs [[{x: 1}, {x: 1}], [{x: 1}, {x: 1}]]
  given: {model: [{x: 1}, {x: 1}, {x: 1}]}
  findings: []
- {check: vouch.stays_steady, arguments: *count, earlier: *two_runs, given: {model: {types: {x: integer}}}, findings: [{observed: 0.0, expected: 1.0 to 3.0}]}
- check: vouch.stays_steady
  arguments: {columns: [x, id], measure: null_share, within: 0.05, min_history: 2}
  earlier: *two_runs
  given: {model: [{x: 1}, {x: null}]}
  findings: [{observed: 0.5, expected: -0.05 to 0.05}]
# Two runs on one version are one point of history.
- check: vouch.stays_steady
  arguments: {measure: row_count, version: x, min_history: 2}
  earlier: *two_runs
  given: {model: [{x: 2}]}
  findings: [{status: no_data}]
- check: vouch.stays_steady
  arguments: {measure: row_count, version: x, min_history: 2}
  earlier: [[{x: 1}], [{x: 1}, {x: 2}]]
  given: {model: [{x: 1}, {x: 2}, {x: 3}]}
  findings: []
