"""A steady subscription business: accounts join, add and drop plans, leave, and return."""

from datetime import date, timedelta
from random import Random

from demo_seeds.common import Row, Tables, money, months_ago

MONTHS = 14


def generate(random: Random) -> Tables:
    rows: list[Row] = []

    def subscribe(account: object, day: date) -> None:
        rows.append(
            {
                "subscription_id": f"sub-{len(rows) + 1:03}",
                "account_id": account,
                "start_date": day,
                "end_date": None,
                "mrr_amount": money(random.randint(4, 20) * 2500),
            }
        )

    for age in reversed(range(MONTHS)):
        day = months_ago(age).date() + timedelta(days=random.randint(0, 18))
        running = [row for row in rows if not row["end_date"]]
        for row in random.sample(running, 2) if running else ():
            row["end_date"] = day
        for row in random.sample(rows, 2) if running else ():
            subscribe(row["account_id"], day)
        for _ in range(2 if running else 60):
            subscribe(f"account-{len(rows) + 1:03}", day)

    snapshots = [months_ago(age).date() - timedelta(days=1) for age in (2, 1, 0)]
    # Stripe's figure is a little lower, as if net of discounts.
    stripe = [{"snapshot_date": day, "mrr": _mrr(rows, day) - 120} for day in snapshots]
    rows.append(rows[0] | {"subscription_id": "sub-999", "account_id": None})
    return {"subscriptions": rows, "stripe_mrr": stripe}


def _mrr(rows: list[Row], day: date) -> int:
    return sum(
        row["mrr_amount"]
        for row in rows
        if row["start_date"] <= day < (row["end_date"] or date.max)
    )
