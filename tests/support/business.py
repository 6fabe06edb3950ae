"""A seeded business with a CRM, subscriptions and a store, as it would export them on a given day."""

from datetime import date, datetime, time, timedelta
from random import Random

from support import write_rows

FIRST_DAY, TODAY = date(2026, 1, 1), date(2026, 6, 17)


def morning(day):
    return f"{day}T06:00:00Z"


def days_before(day):
    return [FIRST_DAY + timedelta(n) for n in range((day - FIRST_DAY).days)]


def opportunities(today):
    rows = []
    for day in days_before(today):
        random = Random(f"crm {day}")
        for n in range(random.randint(16, 24)):
            amount = round(random.lognormvariate(9, 0.5), 2)
            rows.append(
                {
                    "opportunity_id": f"{day}-{n}",
                    "stage": random.choice(["Closed Won"] * 3 + ["Closed Lost"]),
                    "close_date": day,
                    "amount": amount,
                    "type": random.choice(["New Business", "Renewal", "Upsell"]),
                    "acv": round(amount / random.choice([1, 2, 3]), 2),
                    "source_system": "Salesforce",
                    "sf_id": f"sf-{day}-{n}",
                }
            )
    return rows


def subscriptions(today):
    rows = []
    for day in days_before(today):
        random = Random(f"billing {day}")
        for n in range(random.randint(8, 14)):
            end = day + timedelta(random.randint(30, 900))
            rows.append(
                {
                    "subscription_id": f"{day}-{n}",
                    "account_id": f"account-{random.randint(1, 5000)}",
                    "start_date": day,
                    "end_date": end if end < today else "",
                    "mrr_amount": random.choice([19, 49, 199]) * random.randint(1, 8),
                }
            )
    return rows


def sales(day, volume=1):
    random, rows = Random(f"store {day}"), []
    for n in range(random.randint(50, 70) * volume):
        amount = round(random.lognormvariate(4, 0.6), 2)
        rows.append(
            {
                "event_id": f"{day}-{n}",
                "order_id": f"{day}-{n}",
                "line_id": 1,
                "customer_id": f"C{random.randint(1, 200)}",
                "product_id": f"P{random.randint(1, 80)}",
                "channel": random.choice(["web", "web", "mobile", "store"]),
                "quantity": random.choice([1, 1, 1, 2, 3]),
                "amount_usd": amount,
                "cost_usd": round(amount * random.uniform(0.5, 0.7), 2),
                "event_at": datetime.combine(day, time())
                + timedelta(minutes=random.randrange(1440)),
            }
        )
    return rows


def export(today, *, is_first=False):
    """The store's sales are appended, so only the first export has more than a day of them."""
    tables = {
        "opportunities": opportunities(today),
        "subscriptions": subscriptions(today),
        "atlasmart_sales": [
            row for day in days_before(today)[-40 if is_first else -1 :] for row in sales(day)
        ],
    }
    customer = {"email_address": "a@example.com", "customer_type": "business"}
    customers = [{"customer_id": f"C{n}", "valid_from": FIRST_DAY} | customer for n in range(201)]
    return tables | {"atlasmart_customers": customers}


def save(tables, folder):
    for table, rows in tables.items():
        write_rows(folder / f"{table}.csv", rows)
    return folder
