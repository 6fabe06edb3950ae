name: shop
profile: shop

flags:
  send_anonymous_usage_stats: false

vars:
  # Fixed, so that the example gives the same verdicts every day. Leave it out to use the time now.
  vouch_as_of: "2026-09-21T12:00:00Z"
  vouch_owner: shop-data

# Optional: the quality tables, and the history that some tests compare with.
on-run-start: "{{ vouch.open_quality() }}"
on-run-end: "{{ vouch.record_quality(results) }}"
