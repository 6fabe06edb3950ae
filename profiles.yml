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
    # For `vouch build --target spark`. See docs/spark.md.
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('VOUCH_WORK_SCHEMA', 'vouch_work') }}"
      threads: 4
      server_side_parameters:
        spark.master: "{{ env_var('VOUCH_SPARK_MASTER', 'local[*]') }}"
        # Where executors reach the driver. By default, nothing listens beyond this machine.
        spark.driver.host: "{{ env_var('VOUCH_SPARK_DRIVER_HOST', '127.0.0.1') }}"
        spark.driver.memory: "{{ env_var('VOUCH_SPARK_DRIVER_MEMORY', '4g') }}"
        # Most checks move few rows, for which a file for each partition is slow.
        spark.shuffle.sort.bypassMergeThreshold: "0"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        # What vouch expects to find in the warehouse folder, whatever the cluster's defaults.
        spark.sql.sources.default: parquet
        spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs: "true"
        # As in DuckDB, a timestamp has no zone.
        spark.sql.timestampType: TIMESTAMP_NTZ
        spark.sql.session.timeZone: UTC
