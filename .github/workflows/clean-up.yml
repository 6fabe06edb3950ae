name: Clean up

on:
  pull_request:
    types: [closed]

permissions:
  contents: read

jobs:
  drop-schemas:
    # Only a database that outlives the runner has anything to drop.
    if: vars.VOUCH_CI_DATABASE != ''
    runs-on: ${{ vars.VOUCH_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 5
    env:
      PR_NUMBER: ${{ github.event.number }}
      VOUCH_CI_DATABASE: ${{ vars.VOUCH_CI_DATABASE }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          ref: ${{ github.event.pull_request.base.ref }}
      - uses: ./.github/actions/setup
      - run: .venv/bin/dbt run-operation drop_ci_schema --target ci
