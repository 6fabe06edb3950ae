vouch:
  target: dev
  outputs:
    dev: &dev
      type: duckdb
      # Only `vouch build` sets this variable, so a bare `dbt build` never opens a warehouse.
      path: "{{ env_var('VOUCH_DATABASE', 'demo.duckdb') }}"
      threads: 2
      settings: {TimeZone: UTC}
      # One checkpoint at the end costs less than one after each large table.
      config_options: {autoinstall_known_extensions: false, checkpoint_threshold: 4GB}
    ci:
      <<: *dev
      path: "{{ env_var('VOUCH_DATABASE', env_var('VOUCH_CI_DATABASE', 'ci.duckdb')) }}"
      # A warehouse of `vouch build` is a file of its own, and needs no prefix.
      schema: "{{ 'main' if env_var('VOUCH_DATABASE', '') else 'CI_PR_' ~ env_var('PR_NUMBER', '0') }}"
