vouch:
  target: dev
  outputs:
    dev: &dev
      type: duckdb
      # Only `vouch build` sets this variable, so a bare `dbt build` never opens a warehouse.
      path: "{{ env_var('VOUCH_DATABASE', 'demo.duckdb') }}"
      threads: 2
      settings: {TimeZone: UTC}
      config_options: {autoinstall_known_extensions: false}
