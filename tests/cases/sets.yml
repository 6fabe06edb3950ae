- check: vouch.row_count
  arguments: {min: 3, max: 3}
  given: &shops {model: [{shop: a, x: 1, y: 2}, {shop: a, x: 3, y: 6}, {shop: b, x: null, y: 1}]}
  findings: []
- {check: vouch.row_count, arguments: {max: 2}, given: *shops, findings: [{row_key: all rows, observed: 3, expected: at most 2}]}
- {check: vouch.row_count, arguments: {min: 2, group_by: shop}, given: *shops, findings: [{row_key: b, observed: 1}]}
- {check: vouch.row_count, arguments: {min: 2, group_by: shop, tolerance: 1}, given: *shops, findings: []}
- {check: vouch.row_count, arguments: {min: 1}, given: &empty {model: {types: {shop: varchar, x: integer}}}, findings: [{observed: 0}]}
- {check: vouch.row_count, arguments: {min: 1, group_by: shop}, given: *empty, findings: [{observed: 0}]}

- {check: vouch.metric, arguments: {column_name: x, measure: sum, min: 4, max: 4}, given: *shops, findings: []}
- {check: vouch.metric, arguments: {column_name: x, measure: mean, max: 1}, given: *shops, findings: [{observed: 2.0}]}
- {check: vouch.metric, arguments: {column_name: x, measure: min, min: 2}, given: *shops, findings: [{observed: 1}]}
- {check: vouch.metric, arguments: {column_name: x, measure: max, max: 2}, given: *shops, findings: [{observed: 3}]}
- {check: vouch.metric, arguments: {column_name: x, measure: deviation, min: 1.41, max: 1.42}, given: *shops, findings: []}
- {check: vouch.metric, arguments: {column_name: y, measure: quantile, quantile: 0.75, max: 3}, given: *shops, findings: [{observed: 4.0}]}
- {check: vouch.metric, arguments: {column_name: x, measure: null_share, max: 0.5, group_by: shop}, given: *shops, findings: [{row_key: b, observed: 1.0}]}
- {check: vouch.metric, arguments: {column_name: shop, measure: distinct_count, min: 2}, given: *shops, findings: []}
- {check: vouch.metric, arguments: {column_name: shop, measure: distinct_count, min: 2, where: x > 0}, given: *shops, findings: [{observed: 1}]}
- {check: vouch.metric, arguments: {column_name: shop, measure: distinct_share, min: 0.9}, given: *shops, findings: [{status: fail}]}
- {check: vouch.metric, arguments: {column_name: x, measure: correlation, other: y, min: 0.99}, given: *shops, findings: []}
- {check: vouch.metric, arguments: {column_name: x, measure: correlation, other: y, max: 0.5}, given: *shops, findings: [{status: fail}]}
- {check: vouch.metric, arguments: {column_name: x, measure: sum, min: 0, group_by: shop}, given: *shops, findings: [{row_key: b, observed: null}]}
- {check: vouch.metric, arguments: {expression: "sum(y) / nullif(count(x), 0) - count(x)", min: 0, group_by: shop}, given: *shops, findings: [{row_key: b}]}
- {check: vouch.metric, arguments: {expression: (select 6 * 7), max: 41}, given: *shops, findings: [{observed: 42}]}
- {check: vouch.metric, arguments: {column_name: x, measure: sum, min: 0, group_by: shop}, given: *empty, findings: [{status: no_data}]}
- {check: vouch.metric, arguments: {column_name: x, measure: max, min: "2026-02-01"}, given: {model: [{x: 2026-01-01}]}, findings: [{observed: 2026-01-01}]}

- {check: vouch.has_values, arguments: {column_name: x}, given: *shops, findings: []}
- {check: vouch.has_values, arguments: {column_name: x}, given: {model: [{x: null}, {x: .nan}]}, findings: [{observed: no value}]}
- {check: vouch.has_values, arguments: {column_name: x}, given: *empty, findings: [{status: no_data}]}

- {check: vouch.value_set, arguments: {column_name: shop, values: [a, b]}, given: *shops, findings: []}
- check: vouch.value_set
  arguments: {column_name: shop, values: [a, c]}
  given: *shops
  findings: [{row_key: b, observed: 1 rows}, {row_key: c, observed: 0 rows}]
- {check: vouch.value_set, arguments: {column_name: x, values: [1, 3]}, given: *shops, findings: [{row_key: "NULL"}]}
- {check: vouch.value_set, arguments: {column_name: x, values: [1, 3], allow_null: true}, given: *shops, findings: []}
- {check: vouch.value_set, arguments: {column_name: y, values: [2], match: including, group_by: shop}, given: *shops, findings: [{row_key: "b: 2"}]}
- {check: vouch.value_set, arguments: {column_name: shop, values: [a], match: most_common}, given: *shops, findings: []}
- {check: vouch.value_set, arguments: {column_name: shop, values: [b], match: most_common}, given: *shops, findings: [{row_key: a}]}
- {check: vouch.value_set, arguments: {column_name: shop, values: [a]}, given: *empty, findings: [{status: no_data}]}

- {check: vouch.distribution, arguments: {column_name: shop, shares: {a: 0.7, b: 0.3}, within: 0.05}, given: *shops, findings: []}
- check: vouch.distribution
  arguments: {column_name: shop, shares: {a: 0.7, c: 0.3}, within: 0.05}
  given: *shops
  findings: [{row_key: b, observed: 0.3333}, {row_key: c, observed: 0.0}]
- {check: vouch.distribution, arguments: {column_name: shop, shares: {a: 1}, within: 0}, given: *empty, findings: [{status: no_data}]}

- {check: vouch.has_columns, arguments: {columns: {SHOP: text, x: int}}, given: *empty, findings: []}
- check: vouch.has_columns
  arguments: {columns: {x: "decimal(18, 2)", z: null}}
  given: *shops
  findings: [{row_key: x, observed: INTEGER}, {row_key: z, observed: no such column}]
- {check: vouch.has_columns, arguments: {columns: [id, shop, x], exactly: true}, given: *shops, findings: [{row_key: y}]}
- {check: vouch.has_columns, arguments: {columns: [id, x, shop], in_order: true}, given: *shops, findings: [{row_key: x}, {row_key: shop}]}
- check: vouch.has_columns
  arguments: {like: other, exactly: true}
  given: {model: [{a: 1, b: 1}], other: [{a: x, c: 1}]}
  findings: [{row_key: a}, {row_key: b}, {row_key: c}]
