packages:
  - package: dbt-labs/dbt_utils
    version: [">=1.3.0", "<2.0.0"]
  - git: "{{ env_var('VOUCH_GIT_URL') }}"
    revision: "{{ env_var('VOUCH_REVISION', 'main') }}"
    subdirectory: macros/vouch
    warn-unpinned: false
