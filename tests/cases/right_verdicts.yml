# Inputs on which other tools give the wrong verdict. The three about keys and incremental loads
# are in tests/harness/package/test_helpers.py.

- check: vouch.holds
  arguments: {expression: net <= gross}
  given: &null_net {model: [{gross: 10, net: null}, {gross: 10, net: 9}]}
  findings: [{row_key: 1, observed: "gross=10, net=NULL", expected: net <= gross}]
- {check: vouch.holds, arguments: {expression: net <= gross, allow_null: true}, given: *null_net, findings: []}

- check: vouch.in_set
  arguments: {column_name: channel, values: [web, shop]}
  given: &null_channel {model: [{channel: web}, {channel: null}]}
  findings: [{row_key: 2, observed: "NULL", expected: "one of web, shop"}]
- check: vouch.in_set
  arguments: {column_name: channel, values: [web, shop], allow_null: true}
  given: *null_channel
  findings: []

- check: vouch.in_set
  arguments: {column_name: channel, values: [web]}
  config: {error_if: ">2"}
  given: {model: [{channel: fax}, {channel: fax}, {channel: fax}]}
  findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}]

- check: vouch.references
  arguments: {column_name: parent, to: other, field: code}
  given: {model: [{parent: 1}, {parent: 9}], other: [{code: 1}, {code: null}]}
  findings: [{row_key: 2, observed: 9}]

- check: vouch.reconciles
  arguments: {to: other, measures: [count(*)], group_by: [region]}
  given: {model: [{region: north}, {region: south}], other: [{region: north}]}
  findings: [{row_key: south, observed: 1, expected: no rows}]

- check: vouch.same_rows
  arguments: {to: other, exclude: [id]}
  given: {model: [{x: 1}, {x: 1}, {x: 2}], other: [{x: 1}, {x: 2}, {x: 2}]}
  findings: [{row_key: 1, observed: "extra: a row"}, {row_key: 2, observed: missing}]

- check: vouch.reconciles
  arguments: {to: other, measures: [sum(x)], tolerance: 0.0001}
  given: {model: [{x: 1.1}, {x: 2.2}], other: [{x: 3.3}]}
  findings: []

- check: vouch.reconciles
  arguments: {to: other, measures: [sum(x)], tolerance: 0.01}
  given: {model: [{x: 0}], other: [{x: 500}]}
  findings: [{observed: 0, expected: 500}]
- check: vouch.reconciles
  arguments: {to: other, measures: [sum(x)], tolerance: 0.01}
  given: {model: [{x: 500}], other: [{x: 0}]}
  findings: [{observed: 500, expected: 0}]

- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 1440}
  given: {model: {types: {at: timestamp}}}
  findings: [{status: fail}]

- check: vouch.metric
  arguments: {column_name: x, measure: distinct_share, min: 0.9}
  given: {model: {types: {x: integer}}}
  findings: [{status: no_data}]

- check: vouch.in_set
  arguments: {column_name: city, values: [St John's]}
  given: {model: [{city: St John's}]}
  findings: []

- check: vouch.required
  arguments: {column_name: order}
  given: {model: [{order: 1}, {order: null}]}
  findings: [{row_key: 2}]

- check: vouch.in_range
  arguments: {column_name: x, min: 0}
  given: &nan {model: [{x: .nan}, {x: 1.0}]}
  findings: [{row_key: 1, observed: nan}]
- {check: vouch.in_range, arguments: {column_name: x, min: 0, allow_null: true}, given: *nan, findings: [{row_key: 1}]}
- {check: vouch.holds, arguments: {expression: x >= 0}, given: *nan, findings: [{row_key: 1}]}
- {check: vouch.required, arguments: {column_name: x}, given: *nan, findings: [{row_key: 1}]}
- {check: vouch.not_in_set, arguments: {column_name: x, values: [0]}, given: *nan, findings: [{row_key: 1}]}
- {check: vouch.compares, arguments: {column_name: x, operator: ">=", to: x}, given: *nan, findings: [{row_key: 1}]}
- {check: vouch.metric, arguments: {column_name: x, measure: min, min: 0}, given: *nan, findings: [{status: fail}]}
- {check: vouch.metric, arguments: {expression: sum(x), min: 0}, given: *nan, findings: [{observed: nan}]}
- {check: vouch.reconciles, arguments: {to: model, measures: [sum(x)]}, given: *nan, findings: [{observed: nan}]}

- check: vouch.no_anomalies
  arguments: {column_name: day, expression: sum(x)}
  given:
    model:
      - {day: 2026-09-01, x: 100}
      - {day: 2026-09-02, x: 101}
      - {day: 2026-09-03, x: 99}
      - {day: 2026-09-04, x: 100}
      - {day: 2026-09-05, x: 102}
      - {day: 2026-09-06, x: 98}
      - {day: 2026-09-07, x: 100}
      - {day: 2026-09-08, x: 0}
  findings: [{row_key: 2026-09-08, observed: 0}]

# The clock reads 12:00 UTC, so 11:00 in Tokyo was ten hours ago.
- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 360, timezone: Asia/Tokyo}
  given: {model: [{at: 2026-09-21 11:00:00}]}
  findings: [{measured: 600.0}]

# A bound or a listed value is never cut to the column's type, nor the column cast to theirs.
- {check: vouch.in_range, arguments: {column_name: x, min: "2026-03-01 12:00:00"}, given: {model: [{x: 2026-03-01}, {x: 2026-03-02}]}, findings: [{row_key: 1}]}
- {check: vouch.in_range, arguments: {column_name: x, max: "2.5"}, given: {model: [{x: 2}, {x: 3}]}, findings: [{row_key: 2}]}
- check: vouch.in_range
  arguments: {column_name: x, min: "2026-03-01"}
  given: {model: {types: {x: timestamptz}, rows: [{x: "2026-02-28 23:00:00+00"}, {x: "2026-03-01 00:00:00+00"}]}}
  findings: [{row_key: 1}]
- {check: vouch.metric, arguments: {column_name: x, measure: max, min: "2026-03-01T01:00:00+00:30"}, given: {model: [{x: 2026-03-01}]}, findings: [{observed: 2026-03-01}]}
- {check: vouch.in_set, arguments: {column_name: x, values: [true, false]}, given: {model: [{x: "TRUE"}, {x: maybe}]}, findings: [{row_key: 2}]}
- {check: vouch.in_set, arguments: {column_name: x, values: [2.5], allow_null: true}, given: {model: [{x: "2.50"}, {x: maybe}, {x: null}]}, findings: [{row_key: 2}]}
- {check: vouch.in_set, arguments: {column_name: x, values: [2.5, 1]}, given: {model: [{x: 1}, {x: 2}, {x: 3}]}, findings: [{row_key: 2}, {row_key: 3}]}

- check: vouch.compares
  arguments: {column_name: a, to: b, within: 0.05}
  given:
    model:
      types: {a: "decimal(23, 2)", b: "decimal(23, 2)"}
      rows: [{a: "123456789012345678901.01", b: "123456789012345678901.02"}, {a: "123456789012345678901.01", b: "123456789012345678901.07"}]
  findings: [{row_key: 2}]
