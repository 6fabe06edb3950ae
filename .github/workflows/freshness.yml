name: Freshness

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  rebuild:
    # The demo's clock is fixed, so only a real warehouse can go stale.
    if: vars.VOUCH_WAREHOUSE != ''
    runs-on: ${{ vars.VOUCH_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 30
    env:
      WAREHOUSE: ${{ vars.VOUCH_WAREHOUSE }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      # The summary names findings, which do not belong in a log. Owners are notified instead.
      - run: .venv/bin/vouch build --warehouse "$WAREHOUSE" > /dev/null
        env:
          # Every variable that notifications.yml names needs a line here.
          SMTP_PASSWORD: ${{ secrets.SMTP_PASSWORD }}
          SLACK_WEBHOOK_URL: ${{ secrets.SLACK_WEBHOOK_URL }}
