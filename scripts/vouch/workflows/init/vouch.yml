# Builds each pull request beside its base, and reports the checks and rows that it changes.
# A change that weakens a check is held until the pull request has the label `accept-weaker`.
name: vouch

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: vouch-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        working-directory: PROJECT_FOLDER
    env:
      # dbt needs its profile and the data here: add DBT_PROFILES_DIR and the profile's secrets.
      VOUCH_URL: ORIGIN
      BASE: ${{ github.event.pull_request.base.sha }}
      ACCEPT_WEAKER: ${{ contains(github.event.pull_request.labels.*.name, 'accept-weaker') && 'yes' || '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "dbt-vouch[postgres] @ ${VOUCH_URL:?Set this repository variable to git+ and the URL of vouch.}"
      - run: dbt deps
      - run: vouch gate --base "$BASE" ${ACCEPT_WEAKER:+--accept-weaker} >> "$GITHUB_STEP_SUMMARY"
