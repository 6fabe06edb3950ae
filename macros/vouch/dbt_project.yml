name: vouch
version: "0.2.0"
require-dbt-version: [">=1.11.0", "<2.0.0"]
macro-paths: [checks, deliveries, rules, gate, store, labels, sql, engines]
