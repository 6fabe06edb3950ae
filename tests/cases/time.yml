- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60}, given: {model: [{at: 2026-09-21 11:00:00}, {at: null}]}, findings: []}
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60}, given: {model: [{at: 2026-09-21 10:59:30}]}, findings: [{measured: 60.5}]}
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60}, given: {model: [{at: 2099-01-01}, {at: 2026-09-20}]}, findings: [{observed: "2026-09-20 00:00:00"}]}
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60}, given: {model: [{at: 2099-01-01}]}, findings: [{status: fail}]}
- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 60, timezone: Europe/Paris}
  given: {model: {types: {at: timestamptz}, rows: [{at: "2026-09-21 08:30:00-03:00"}]}}
  findings: []
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60}, given: {model: [{at: "2026-09-21T11:30:00+09:00"}]}, findings: [{measured: 570.0}]}
- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 60, group_by: shop}
  given: {model: [{shop: a, at: 2026-09-21 11:30:00}, {shop: b, at: 2026-09-21 09:00:00}, {shop: c}]}
  findings: [{row_key: b}, {row_key: c}]
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60, group_by: at}, given: &no_rows {model: {types: {at: date}}}, findings: [{status: fail}]}

# Each case's source declares warn_after 1 hour and error_after 1 day on its column `at`.
- {check: vouch.source_fresh, given: {model: [{at: 2026-09-21 11:00:00}]}, findings: []}
- {check: vouch.source_fresh, given: {model: [{at: 2026-09-20 12:00:00}]}, dbt: warn, findings: [{tier: go}]}
- {check: vouch.source_fresh, given: {model: [{at: 2026-09-20 11:59:00}, {at: 2099-01-01 00:00:00}]}, findings: [{tier: stop}]}
- {check: vouch.source_fresh, given: *no_rows, findings: [{tier: stop}]}
- check: vouch.source_fresh
  source: &by_query {loaded_at_field: null, loaded_at_query: "select max(loaded) from {{ this }} where id = 1"}
  given: {model: [{loaded: 2026-09-21 11:00:00}]}
  findings: []
- {check: vouch.source_fresh, source: *by_query, given: {model: [{loaded: 2026-09-01 11:00:00}, {loaded: 2026-09-21 11:00:00}]}, findings: [{tier: stop}]}

- {check: vouch.not_future, arguments: {column_name: at}, given: &around_noon {model: [{at: 2026-09-21 12:00:00}, {at: 2026-09-21 12:05:00}]}, findings: [{row_key: 2}]}
- {check: vouch.not_future, arguments: {column_name: at, grace_minutes: 5}, given: *around_noon, findings: []}
- {check: vouch.not_future, arguments: {column_name: at, timezone: America/Sao_Paulo}, given: *around_noon, findings: [{row_key: 1}, {row_key: 2}]}
- {check: vouch.not_future, arguments: {column_name: at, as_of: loaded}, given: {model: [{at: 2026-01-02, loaded: 2026-01-01}, {at: 2026-01-01}]}, findings: [{row_key: 1}, {row_key: 2}]}

- check: vouch.elapsed
  arguments: {column_name: opened, until: closed, min_minutes: 0, max_minutes: 60}
  given: &tickets
    model:
      - {opened: 2026-09-21 09:00:00, closed: 2026-09-21 10:00:00}
      - {opened: 2026-09-21 09:00:00, closed: 2026-09-21 10:00:01}
      - {opened: 2026-09-21 09:00:00, closed: 2026-09-21 08:59:59}
      - {opened: 2026-09-21 11:30:00}
      - {opened: 2026-09-21 10:30:00}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}]
- {check: vouch.elapsed, arguments: {column_name: opened, until: closed, max_minutes: 60, deadline: true}, given: *tickets, findings: [{row_key: 2}, {row_key: 5}]}
- {check: vouch.elapsed, arguments: {column_name: opened, max_minutes: 180}, given: *tickets, findings: []}
- {check: vouch.elapsed, arguments: {column_name: opened, max_minutes: 179}, given: *tickets, findings: [{row_key: 1}, {row_key: 2}, {row_key: 3}]}

- check: vouch.no_missing_periods
  arguments: {column_name: at}
  given: &days {model: [{at: 2026-09-17, g: a}, {at: 2026-09-18, g: a}, {at: 2026-09-18, g: b}, {at: 2099-01-01, g: a}]}
  findings: []
- {check: vouch.no_missing_periods, arguments: {column_name: at, group_by: g}, given: *days, findings: [{row_key: "b: 2026-09-17"}]}
- check: vouch.no_missing_periods
  arguments: {column_name: at, start: "2026-09-16", through_clock: true}
  given: *days
  findings: [{row_key: 2026-09-16}, {row_key: 2026-09-19}, {row_key: 2026-09-20}]
- check: vouch.no_missing_periods
  arguments: {column_name: at, period: quarter}
  given: {model: [{at: 2025-12-31}, {at: 2026-04-01}, {at: null}]}
  findings: [{row_key: 2026-01-01}, {row_key: rows with no time}]
- {check: vouch.no_missing_periods, arguments: {column_name: at}, given: *no_rows, findings: [{status: no_data}]}
- {check: vouch.no_missing_periods, arguments: {column_name: at, start: "2026-09-20", through_clock: true}, given: *no_rows, findings: [{row_key: 2026-09-20}]}

- check: vouch.no_anomalies
  arguments: {column_name: at, expression: sum(x), min_history: 2, within: 1}
  given: &flat {model: [{at: 2026-09-17, x: 5}, {at: 2026-09-18, x: 5}, {at: 2026-09-20, x: 6}, {at: 2026-09-21, x: 900}]}
  findings: [{row_key: 2026-09-19, observed: 0}]
- {check: vouch.no_anomalies, arguments: {column_name: at, expression: sum(x), min_history: 2, within: 5}, given: *flat, findings: []}
- {check: vouch.no_anomalies, arguments: {column_name: at}, given: *flat, findings: [{status: no_data}]}

- check: vouch.no_swings
  arguments: {column_name: at, expression: sum(x), max_change: 30%}
  given: &months
    model:
      - {at: 2026-03-01, x: 1}
      - {at: 2026-04-01, x: 50}
      - {at: 2026-04-30, x: 50}
      - {at: 2026-05-01, x: 65}
      - {at: 2026-05-31, x: 65}
      - {at: 2026-07-01, x: 130}
      - {at: 2026-08-01, x: 100}
      - {at: 2026-09-01, x: 1}
  findings: [{row_key: 2026-04-01, expected: within 30% of 1}, {row_key: 2026-06-01, expected: within 30% of 130}]
- {check: vouch.no_swings, arguments: {column_name: at, expression: sum(x), max_change: 0.3, min_rows: 2}, given: *months, findings: [{row_key: 2026-06-01, observed: 0}]}
- {check: vouch.no_swings, arguments: {column_name: at, expression: sum(x), max_change: 200%, min_rows: 2}, given: *months, findings: []}
- {check: vouch.no_swings, arguments: {column_name: at, max_change: 0.3, min_rows: 3}, given: *months, findings: [{status: no_data}]}

# An export that starts in the middle of May, and was cut before the end of August.
- check: vouch.no_swings
  arguments: {column_name: at, expression: sum(x), max_change: 30%, finished_by: data}
  given: {model: [{at: 2026-05-20, x: 1}, {at: 2026-06-05, x: 10}, {at: 2026-07-05, x: 20}, {at: 2026-08-01, x: 1}]}
  findings: [{row_key: 2026-07-01}]
