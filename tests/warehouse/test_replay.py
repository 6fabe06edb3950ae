"""Seeded random AtlasMart deliveries: a full refresh gives the facts of a delivery-by-delivery load.

The models' SQL, as dbt compiled it, runs over the real raw zone. A plain Python ledger takes the
same deliveries one at a time, and never looks back.
"""

import hashlib
import json
from datetime import timedelta
from random import Random

import pytest

from support import ROOT, write_rows
from vouch.core.clock import DEMO_TIME
from vouch.engines.duckdb import connect
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone

MODELS = (
    "stg_atlasmart__sales",
    "stg_atlasmart__customers",
    "stg_atlasmart__corrections",
    "int_atlasmart__customer_versions",
    "int_atlasmart__sales_judged",
    "dim_atlasmart_customers",
    "fct_atlasmart_sales",
)
TABLES = [table for table in read_tables(ROOT) if table.domain == "atlasmart"]


class Ledger:
    def __init__(self):
        self.customers_since, self.approved = {}, []
        self.orphans, self.conflicts = [], {}
        self.events, self.lines, self.facts = set(), set(), {}

    def load(self, delivery):
        for row in delivery["atlasmart_customers"]:
            since = self.customers_since.get(row["customer_id"], "9999")
            self.customers_since[row["customer_id"]] = min(since, row["valid_from"])
        waiting, self.orphans = self.orphans + delivery["atlasmart_sales"], []
        for sale in waiting:
            self.take(sale)
        self.approved += [
            row["event_id"] for row in delivery["atlasmart_corrections"] if row["approved_by"]
        ]
        for event in dict.fromkeys(self.approved):
            if sale := self.conflicts.pop(event, None):
                self.facts[sale["order_id"]] = sale

    def take(self, sale):
        if sale["channel"] == "fax" or sale["event_at"] > "2027":
            return
        if self.customers_since.get(sale["customer_id"], "9999") > sale["event_at"]:
            self.orphans.append(sale)
            return
        if sale["event_id"] not in self.events:
            self.conflicts[sale["event_id"]] = sale
            if sale["order_id"] not in self.lines:
                self.facts[sale["order_id"]] = sale
        self.events.add(sale["event_id"])
        self.lines.add(sale["order_id"])


def random_delivery(random, number):
    def event():
        return f"E{random.randint(1, 12)}"

    return {
        "atlasmart_sales": [
            {
                "event_id": event(),
                "order_id": f"O{random.randint(1, 7)}",
                "line_id": 1,
                "customer_id": f"C{random.randint(1, 3)}",
                "product_id": f"P{number}-{line}",
                "channel": random.choice(["web"] * 5 + ["fax"]),
                "quantity": 1,
                "amount_usd": 10,
                "cost_usd": 5,
                "event_at": random.choice(["2026-03-02"] * 3 + ["2026-09-05"] * 4 + ["2099-01-01"]),
            }
            for line in range(random.randint(1, 6))
        ],
        "atlasmart_customers": [
            {
                "customer_id": f"C{random.randint(1, 3)}",
                "email_address": f"{number}@example.com",
                "customer_type": "business",
                "valid_from": random.choice(["2026-01-01", "2026-06-01"]),
            }
        ],
        "atlasmart_corrections": [
            {"event_id": event(), "approved_by": random.choice(["finance", ""]), "reason": number}
            for _ in range(2)
        ],
    }


def fingerprint(facts):
    return hashlib.sha256(repr(sorted(facts)).encode()).hexdigest()


@pytest.fixture(scope="module")
def models(demo_project):
    nodes = json.loads((demo_project / "target" / "manifest.json").read_text())["nodes"]
    return [nodes[f"model.vouch.{name}"] for name in MODELS]


@pytest.mark.parametrize("seed", range(12))
def test_a_full_refresh_agrees_after_every_delivery(seed, models, tmp_path):
    random, ledger, raw = Random(seed), Ledger(), RawZone(tmp_path / "raw", TABLES)
    with connect() as connection:
        connection.execute("attach ':memory:' as demo; use demo")
        for number in range(5):
            delivery = random_delivery(random, number)
            for table, rows in delivery.items():
                write_rows(tmp_path / str(number) / f"{table}.csv", rows)
            ledger.load(delivery)
            for replayed in (number, random.randint(0, number)):
                raw.load(tmp_path / str(replayed), DEMO_TIME + timedelta(minutes=number))

            raw.create_views(connection, "raw")
            for model in models:
                connection.execute(
                    f"create schema if not exists {model['schema']}; "
                    f"create or replace table {model['relation_name']} as {model['compiled_code']}"
                )
            facts = connection.execute(
                "select event_id, product_id from marts.fct_atlasmart_sales"
            ).fetchall()
            expected = [(sale["event_id"], sale["product_id"]) for sale in ledger.facts.values()]
            assert fingerprint(facts) == fingerprint(expected), (number, facts, expected)
    assert facts
