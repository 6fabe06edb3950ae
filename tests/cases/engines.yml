# Where the engines would differ, left to themselves: patterns, casts, quoting, order and time zones.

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

# RE2's \d and \w are ASCII, whatever the database's locale.
- check: vouch.matches
  arguments: {column_name: x, pattern: '\w+\b[^\W\d]?\D\x41\Q.*\E[]\-x]\z'}
  given: {model: [{x: "a1 A.*]"}, {x: "é A.*]"}, {x: "a٣A.*-"}, {x: "a Axx]"}]}
  findings: [{row_key: 2}, {row_key: 4}]
- {check: vouch.matches, arguments: {column_name: x, pattern: '(?s)a.\PL'}, given: {model: [{x: "a\n1"}, {x: a-é}]}, findings: [{row_key: 2}]}
- {check: vouch.required, arguments: {column_name: x, missing_values: [É, ""]}, given: {model: [{x: "\u00a0é"}, {x: "\u3000"}, {x: e}]}, findings: [{row_key: 1}, {row_key: 2}]}

# A cast that would raise is a finding.
- check: vouch.parses_as
  arguments: {column_name: x, type: timestamp}
  given: {model: [{x: "2000-02-29 10:00Z"}, {x: "2100-02-29 10:00Z"}, {x: "2026-04-31"}, {x: "2026-01-01 10:60"}, {x: "2026-13-01"}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}]
- {check: vouch.parses_as, arguments: {column_name: x, type: "decimal(3,2)"}, given: {model: [{x: "9.99"}, {x: "10"}, {x: ".5"}, {x: "1."}]}, findings: [{row_key: 2}]}
- check: vouch.parses_as
  arguments: {column_name: x, type: json}
  given: {model: [{x: '[[{"a": [1e3, {"b": null}]}], "\u00e9", -0.5]'}, {x: "[01]"}, {x: '{"a"}'}, {x: "{1: 2}"}, {x: "tru e"}]}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}, {row_key: 5}]

# Text is in the order of its bytes, in which Z comes before a.
- {check: vouch.in_sequence, arguments: {column_name: x, order_by: id, operator: ">", key: id}, given: {model: [{x: Z}, {x: a}, {x: B}]}, findings: [{row_key: 3}]}

# A name in YAML finds its column whatever their case.
- {check: vouch.required, arguments: {column_name: AMOUNT}, given: {model: [{amount: 1}, {amount: null}]}, findings: [{row_key: 2}]}
- {check: vouch.unique_key, arguments: {column_name: orderid, key: id}, given: {model: [{OrderID: 1}, {OrderID: 1}]}, findings: [{row_key: 1}, {row_key: 2}]}
- {check: vouch.in_set, arguments: {column_name: x, values: ["two\n  lines -- (end"]}, given: {model: [{x: "two\n  lines -- (end"}, {x: two}]}, findings: [{row_key: 2}]}

# Whole numbers are not divided as whole numbers, and nothing overflows.
- {check: vouch.metric, arguments: {column_name: x, measure: distinct_share, min: 0.5}, given: {model: [{x: 1}, {x: 1}, {x: 2}]}, findings: []}
- {check: vouch.compares, arguments: {column_name: a, to: b, within: 1}, given: {model: [{a: 2147483647, b: -2147483647}, {a: 2147483646, b: 2147483647}]}, findings: [{row_key: 1}]}
- {check: vouch.references, arguments: {column_name: x, to: other, field: x, key: id}, given: {model: [{x: "7"}, {x: "007"}, {x: seven}], other: [{x: 7}]}, findings: [{row_key: 2}, {row_key: 3}]}
- {check: vouch.reconciles, arguments: {to: other, measures: [bool_and(x)]}, given: {model: [{x: true}], other: [{x: false}]}, findings: [{observed: "true"}]}
