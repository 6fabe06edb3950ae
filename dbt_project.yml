name: vouch
version: "0.2.0"
profile: vouch
require-dbt-version: [">=1.11.0", "<1.13.0"]

test-paths: [tests/singular]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  # As warnings, these drop tests or select nothing, and dbt still exits 0.
  warn_error_options:
    error: [Deprecations, NoNodeForYamlKey, NodeNotFoundOrDisabled, NoNodesForSelectionCriteria, NothingToDo]

vars:
  vouch_takes_deliveries: true
  # `vouch build` passes its settings in the environment, since --vars would force a full parse.
  vouch_as_of: "{{ env_var('VOUCH_AS_OF', '2026-09-21T08:20:00Z') }}"
  vouch_payload_days: "{{ env_var('VOUCH_PAYLOAD_DAYS', '') }}"
  vouch_publishes: "{{ env_var('VOUCH_PUBLISHES', '') }}"
  vouch_build_past_failures: "{{ env_var('VOUCH_BUILD_PAST_FAILURES', '') }}"
  vouch_left_out_tags: "{{ env_var('VOUCH_LEFT_OUT_TAGS', '') }}"
  vouch_ignored_runs: "{{ env_var('VOUCH_IGNORED_RUNS', '') }}"
  # It puts the project's waivers and the warehouse's in one file, which executors can reach too.
  vouch_waivers_seed: "{{ '' if env_var('VOUCH_WAIVERS', '') else 'waivers' }}"
  vouch_waivers_file: "{{ env_var('VOUCH_WAIVERS', '') }}"

on-run-start: "{{ vouch.open_quality() }}"
on-run-end: "{{ vouch.record_quality(results) }}"

models:
  vouch:
    +materialized: table
    staging:
      +schema: staging
      olist: &olist {+tags: olist, +meta: {owner: marketplace-data}}
      atlasmart: &atlasmart {+tags: atlasmart, +meta: {owner: store-data}}
      subscriptions: &subscriptions {+tags: subscriptions, +meta: {owner: billing}}
      crm: &crm {+tags: crm, +meta: {owner: sales-operations}}
    intermediate:
      +schema: intermediate
      olist: *olist
      atlasmart: *atlasmart
      subscriptions: *subscriptions
      crm: *crm
    marts:
      +schema: marts
      +contract: {enforced: true}
      # The marts declare what moves, so every other column is judged from the second delivery on.
      +meta: {loaded_at: _source_loaded_at, learn: false, require_descriptions: true}
      olist: *olist
      atlasmart: *atlasmart
      subscriptions: *subscriptions
      crm: *crm

snapshots:
  vouch:
    <<: *olist
    +enabled: "{{ (target.type != 'spark') | as_bool }}"

seeds:
  vouch:
    +schema: reference
    +full_refresh: true
    reference: {+tags: olist}
    demo:
      # A warehouse of `vouch build` gets its raw tables from deliveries, never from here.
      +enabled: "{{ (not env_var('VOUCH_DATABASE', '')) | as_bool }}"
      +schema: raw
      +post-hook: "{{ add_provenance() }}"
