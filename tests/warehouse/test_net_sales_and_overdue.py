"""Net sales and overdue orders, worked out again from the demo's files, without SQL."""

from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from support import DEMO_TIME, ROOT, query, read_rows

LOST = ("canceled", "unavailable")


@pytest.fixture
def published(published_olist):
    return published_olist / "warehouse" / "published.duckdb"


def first_of_each(file, *key):
    """A repeated or missing key is quarantined."""
    rows = reversed(read_rows(ROOT / "seeds" / "demo" / "olist" / file))
    keyed = {tuple(row[name] for name in key): row for row in rows}
    return [row for key, row in keyed.items() if all(key)]


def test_net_sales_leave_out_cancelled_and_unavailable_orders(published):
    orders = {order["order_id"]: order for order in first_of_each("orders.csv", "order_id")}
    net, lost = Counter(), Counter()
    for line in first_of_each("order_items.csv", "order_id", "order_item_id"):
        if (order := orders.get(line["order_id"])) and line["price"].lstrip("-")[:1].isdigit():
            months = lost if order["order_status"] in LOST else net
            months[order["order_purchase_timestamp"][:7]] += Decimal(line["price"])

    monthly = query(
        published,
        "select strftime(month, '%Y-%m'), net_sales_brl, cancelled_revenue_brl, revenue_brl "
        "from marts.fct_revenue_monthly order by month",
    )

    assert lost.total() > 0
    assert monthly == [(m, net[m], lost[m], net[m] + lost[m]) for m in sorted(net)]


def test_overdue_orders_count_against_the_on_time_rate(published):
    orders = first_of_each("orders.csv", "order_id")
    events = [
        time
        for order in orders
        for name, time in order.items()
        if name.endswith(("_timestamp", "_at", "_carrier_date", "_customer_date"))
    ]
    today = date.fromisoformat(max(time for time in events if time < DEMO_TIME)[:10])
    overdue, arrived_on_time = {}, []
    for order in orders:
        promised = date.fromisoformat(order["order_estimated_delivery_date"][:10])
        if arrived := order["order_delivered_customer_date"]:
            arrived_on_time.append(date.fromisoformat(arrived[:10]) <= promised)
        elif promised < today and order["order_status"] not in (*LOST, "delivered"):
            overdue[order["order_id"]] = (today - promised).days

    listed, rates = (
        query(published, (ROOT / "analyses" / f"{name}.sql").read_text())
        for name in ("6_overdue_orders", "6_on_time_rate")
    )

    on_time, delivered = sum(arrived_on_time), len(arrived_on_time)
    assert overdue and {row[0]: row[4] for row in listed} == overdue
    assert rates[0][:4] == ("overall", on_time, delivered - on_time, len(overdue))
    assert rates[0][4] == pytest.approx(on_time / (delivered + len(overdue)))
