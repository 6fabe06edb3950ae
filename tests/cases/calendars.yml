# Changes of the clocks, business calendars and weekly patterns. The clock reads Monday 2026-09-21 12:00 UTC.

# New York skips 02:00 on 2026-03-08, and repeats 01:00 on 2025-11-02.
- check: vouch.no_missing_periods
  arguments: &hourly {column_name: at, period: hour, timezone: America/New_York}
  given: &spring
    model:
      types: {at: timestamptz}
      rows: [
        {at: "2026-03-08 04:00+00"}, {at: "2026-03-08 05:00+00"}, {at: "2026-03-08 06:00+00"},
        {at: "2026-03-08 07:00+00"}, {at: "2026-03-08 08:00+00"}, {at: "2026-03-08 09:00+00"},
      ]
  findings: []
- {check: vouch.no_swings, arguments: {<<: *hourly, max_change: 10%}, given: *spring, findings: []}
- {check: vouch.no_anomalies, arguments: {<<: *hourly, min_history: 2}, given: *spring, findings: []}
- check: vouch.no_missing_periods
  arguments: *hourly
  given: &fall
    model:
      types: {at: timestamptz}
      rows: [
        {at: "2025-11-02 02:00+00"}, {at: "2025-11-02 03:00+00"}, {at: "2025-11-02 04:00+00"}, {at: "2025-11-02 05:00+00"},
        {at: "2025-11-02 06:00+00"}, {at: "2025-11-02 07:00+00"}, {at: "2025-11-02 08:00+00"},
      ]
  findings: []
- {check: vouch.no_swings, arguments: {<<: *hourly, max_change: 10%}, given: *fall, findings: []}
- {check: vouch.no_anomalies, arguments: {<<: *hourly, min_history: 2}, given: *fall, findings: []}
- check: vouch.no_missing_periods
  arguments: *hourly
  given: &lost_hour
    model:
      types: {at: timestamptz}
      rows: [
        {at: "2025-11-02 02:00+00"}, {at: "2025-11-02 03:00+00"}, {at: "2025-11-02 04:00+00"},
        {at: "2025-11-02 05:00+00"}, {at: "2025-11-02 07:00+00"}, {at: "2025-11-02 08:00+00"},
      ]
  findings: &repeated [{row_key: "2025-11-02 01:00:00, repeated"}]
- {check: vouch.no_swings, arguments: {<<: *hourly, max_change: 10%}, given: *lost_hour, findings: *repeated}
- {check: vouch.no_anomalies, arguments: {<<: *hourly, min_history: 2}, given: *lost_hour, findings: *repeated}

# The same feed in wall time.
- check: vouch.no_missing_periods
  arguments: *hourly
  given: &wall_fall
    model: [
      {at: 2025-11-02 00:00:00}, {at: 2025-11-02 01:00:00}, {at: 2025-11-02 01:00:00},
      {at: 2025-11-02 02:00:00}, {at: 2025-11-02 03:00:00}, {at: 2025-11-02 04:00:00},
    ]
  findings: []
- {check: vouch.no_swings, arguments: {<<: *hourly, max_change: 10%}, given: *wall_fall, findings: []}
- {check: vouch.no_anomalies, arguments: {<<: *hourly, min_history: 2}, given: *wall_fall, findings: []}
- {check: vouch.no_missing_periods, arguments: *hourly, given: {model: [{at: 2025-11-02 00:00:00}, {at: 2025-11-02 01:00:00}, {at: 2025-11-02 02:00:00}]}, findings: *repeated}
- {check: vouch.no_missing_periods, arguments: *hourly, given: {model: [{at: 2026-03-08 01:00:00}, {at: 2026-03-08 03:00:00}]}, findings: []}
- check: vouch.no_missing_periods
  arguments: {column_name: at, period: hour, timezone: Asia/Kolkata, start: "2026-09-21 14:00", through_clock: true}
  given: {model: [{at: 2026-09-21 15:59:00}]}
  findings: [{row_key: "2026-09-21 14:00:00"}, {row_key: "2026-09-21 16:00:00"}]

- check: vouch.no_missing_periods
  arguments: {column_name: at, allow_null: true}
  given: &endless {model: {types: {at: timestamp}, rows: [{at: -infinity}, {at: 2026-09-19}, {at: 2026-09-20}]}}
  findings: [{row_key: rows with no time, observed: 1}]
  lacking: [spark]
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 60, where: id = 1}, given: *endless, findings: [{status: fail}], lacking: [spark]}

# Friday the 18th is a holiday.
- check: vouch.no_missing_periods
  arguments: {column_name: at, working_days: &weekdays [mon, tue, wed, thu, Friday], through_clock: true}
  given: &office
    model: [{at: 2026-09-11 09:00:00}, {at: 2026-09-14 09:00:00}, {at: 2026-09-16 09:00:00}, {at: 2026-09-17 18:00:00}]
    holidays: [{day_off: 2026-09-18}, {day_off: null}]
  findings: [{row_key: 2026-09-15}, {row_key: 2026-09-18}]
- check: vouch.no_missing_periods
  arguments: {column_name: at, working_days: *weekdays, holidays: holidays, through_clock: true}
  given: *office
  findings: [{row_key: 2026-09-15}]
- check: vouch.no_swings
  arguments: {column_name: at, period: day, max_change: 10%, working_days: *weekdays}
  given: *office
  findings: [{row_key: 2026-09-15}]
# Six hours of Thursday and twelve of Monday, and Friday unless it is a holiday.
- {check: vouch.fresh, arguments: {column_name: at, within_minutes: 1080, working_days: *weekdays}, given: *office, findings: [{measured: 2520.0}]}
- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 1080, working_days: *weekdays, holidays: holidays, holiday_column: day_off}
  given: *office
  findings: []
# In Tokyo it is 21:00, and a row of Sunday has aged since midnight.
- check: vouch.fresh
  arguments: {column_name: at, within_minutes: 60, working_days: *weekdays, timezone: Asia/Tokyo, group_by: shop}
  given: {model: [{shop: a, at: 2026-09-20 15:00:00}, {shop: b, at: 2026-09-21 20:30:00}]}
  findings: [{row_key: a, measured: 1260.0}]
- {check: vouch.source_fresh, arguments: {working_days: *weekdays}, given: {model: [{at: 2026-09-18 18:00:00}]}, dbt: warn, findings: [{tier: go, measured: 1080.0}]}

# Five weeks of about 100 a day, and about 10 on Sundays.
- check: vouch.no_anomalies
  arguments: &daily {column_name: at, expression: sum(x)}
  given: &quiet_sundays
    model: [
      {at: 2026-08-03, x: 100}, {at: 2026-08-04, x: 103}, {at: 2026-08-05, x: 98}, {at: 2026-08-06, x: 101},
      {at: 2026-08-07, x: 97}, {at: 2026-08-08, x: 102}, {at: 2026-08-09, x: 9}, {at: 2026-08-10, x: 98},
      {at: 2026-08-11, x: 102}, {at: 2026-08-12, x: 103}, {at: 2026-08-13, x: 99}, {at: 2026-08-14, x: 100},
      {at: 2026-08-15, x: 97}, {at: 2026-08-16, x: 11}, {at: 2026-08-17, x: 102}, {at: 2026-08-18, x: 97},
      {at: 2026-08-19, x: 100}, {at: 2026-08-20, x: 102}, {at: 2026-08-21, x: 101}, {at: 2026-08-22, x: 99},
      {at: 2026-08-23, x: 8}, {at: 2026-08-24, x: 103}, {at: 2026-08-25, x: 101}, {at: 2026-08-26, x: 99},
      {at: 2026-08-27, x: 98}, {at: 2026-08-28, x: 102}, {at: 2026-08-29, x: 100}, {at: 2026-08-30, x: 11},
      {at: 2026-08-31, x: 99}, {at: 2026-09-01, x: 98}, {at: 2026-09-02, x: 102}, {at: 2026-09-03, x: 100},
      {at: 2026-09-04, x: 103}, {at: 2026-09-05, x: 98}, {at: 2026-09-06, x: 9},
    ]
  findings: []
- {check: vouch.no_anomalies, arguments: {<<: *daily, by_weekday: false}, given: *quiet_sundays, findings: [{row_key: 2026-08-09}, {row_key: 2026-08-16}]}
- check: vouch.no_anomalies
  arguments: *daily
  given:
    model: [
      {at: 2026-08-03, x: 100}, {at: 2026-08-04, x: 103}, {at: 2026-08-05, x: 98}, {at: 2026-08-06, x: 101},
      {at: 2026-08-07, x: 97}, {at: 2026-08-08, x: 102}, {at: 2026-08-09, x: 9}, {at: 2026-08-10, x: 98},
      {at: 2026-08-11, x: 102}, {at: 2026-08-12, x: 103}, {at: 2026-08-13, x: 99}, {at: 2026-08-14, x: 100},
      {at: 2026-08-15, x: 97}, {at: 2026-08-16, x: 11}, {at: 2026-08-17, x: 102}, {at: 2026-08-18, x: 97},
      {at: 2026-08-19, x: 100}, {at: 2026-08-20, x: 102}, {at: 2026-08-21, x: 101}, {at: 2026-08-22, x: 99},
      {at: 2026-08-23, x: 8}, {at: 2026-08-24, x: 103}, {at: 2026-08-25, x: 11}, {at: 2026-08-26, x: 99},
      {at: 2026-08-27, x: 98}, {at: 2026-08-28, x: 102}, {at: 2026-08-29, x: 100}, {at: 2026-08-30, x: 11},
      {at: 2026-08-31, x: 99}, {at: 2026-09-01, x: 98}, {at: 2026-09-02, x: 102}, {at: 2026-09-03, x: 100},
      {at: 2026-09-04, x: 103}, {at: 2026-09-05, x: 98}, {at: 2026-09-06, x: 9},
    ]
  findings: [{row_key: 2026-08-25, observed: 11}]
