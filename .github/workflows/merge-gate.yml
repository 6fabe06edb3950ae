name: Stage 2

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: merge-gate-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      WEAKER: ${{ contains(github.event.pull_request.labels.*.name, 'accept-weaker') && 'yes' || '' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: .venv/bin/vouch gate --base "$BASE" ${WEAKER:+--accept-weaker} >> "$GITHUB_STEP_SUMMARY"

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      DBT_UTILS: hub
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq postgresql
      - run: make test SPARK=
