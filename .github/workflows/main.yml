name: Main

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: .venv/bin/vouch gate >> "$GITHUB_STEP_SUMMARY"
      - run: make docs
      - uses: actions/upload-artifact@v6
        with:
          name: dbt-docs
          path: target/static_index.html

  test-with-spark:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq postgresql
      - run: make test

  report-failure:
    needs: [gate, test-with-spark]
    # A job that times out counts as cancelled, and not as failed.
    if: always() && (contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled'))
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .github/scripts/report-failure
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
