# Where DuckDB and Spark would differ, left to themselves: patterns, casts, quoting and time zones.

- check: vouch.matches
  arguments: {column_name: x, pattern: '\d{2}[[:alpha:]]'}
  given: {model: [{x: 12a}, {x: dda}, {x: "12:"}, {x: "12a\n"}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}]
- check: vouch.matches
  arguments: {column_name: x, pattern: '(?i)(?P<first>é).\p{Greek}'}
  given: {model: [{x: "É\rα"}, {x: "é\nα"}, {x: é-a}]}
  findings: [{row_key: 2}, {row_key: 3}]
- {check: vouch.matches, arguments: {column_name: x, pattern: a|ab|}, given: {model: [{x: ""}, {x: ab}, {x: b}]}, findings: [{row_key: 3}]}
- {check: vouch.matches, arguments: {column_name: x, pattern: a+}, given: {model: [{x: ""}, {x: aa}]}, findings: [{row_key: 1}]}

- check: vouch.in_set
  arguments: {column_name: x, values: ["${spark.master}", "it's", '\n']}
  given: {model: [{x: "${spark.master}"}, {x: "it's"}, {x: '\n'}, {x: "\n"}, {x: its}]}
  findings: [{row_key: 4}, {row_key: 5}]
- check: vouch.not_in_set
  arguments: {column_name: x, values: [1, 2.5]}
  given: {model: {types: {x: "decimal(9, 2)"}, rows: [{x: 1}, {x: 2}, {x: 2.5}]}}
  findings: [{row_key: 1}, {row_key: 3}]

- check: vouch.parses_as
  arguments: {column_name: x, type: integer}
  given: {model: [{x: "12.0"}, {x: "2.6"}, {x: "9223372036854775808"}, {x: 1d}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}]
- check: vouch.parses_as
  arguments: {column_name: x, type: json}
  given:
    model: [{x: '{"a": 1, "a": 2}'}, {x: "{'a': 1}"}, {x: "1 2"}, {x: "{} x"}, {x: "null"}, {x: ""}, {x: "{}]"}, {x: "1,2"}]
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 6}, {row_key: 7}, {row_key: 8}]
- {check: vouch.not_future, arguments: {column_name: x, allow_null: true}, given: {model: [{x: soon}]}, dbt: error, findings: []}

# In the session's zone, 02:30 on this day does not exist.
- check: vouch.elapsed
  arguments: {column_name: a, until: b, min_minutes: 60, max_minutes: 60}
  given: {model: [{a: 2025-09-28 01:30:00, b: 2025-09-28 02:30:00}, {a: 2025-09-28 01:30:00, b: 2025-09-28 03:30:00}]}
  findings: [{row_key: 2}]
- check: vouch.no_missing_periods
  arguments: {column_name: at, period: hour}
  given: {model: [{at: 2025-09-28 01:30:00}, {at: 2025-09-28 02:30:00}, {at: 2025-09-28 04:30:00}]}
  findings: [{row_key: "2025-09-28 03:00:00"}]

- check: vouch.holds
  arguments: {expression: x > 0 and label <> 'none'}
  given: {model: [{x: 1.0, label: NaN, other: .nan}, {x: .nan, label: a}]}
  findings: [{row_key: 2}]
