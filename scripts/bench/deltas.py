"""A build after a year of daily deltas, beside one on the full export that they add up to."""

import shutil
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from bench.builds import read_text
from bench.timing import compare, show, side_by_side, vouch
from vouch.core.project import OWN
from vouch.core.sql import literal
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone

DAYS = 365
LAST_DAY = "2018-08-31"
# The tables that grow, and the column that ties each to an order.
DAILY = dict.fromkeys(["orders", "order_items", "order_payments", "order_reviews"], "order_id") | {
    "customers": "customer_id"
}


def run(olist: Path, work: Path, runs: int) -> None:
    whole, by_deltas = work / "whole", work / "by-deltas"
    for folder in (whole, by_deltas):
        shutil.rmtree(folder, ignore_errors=True)
    _load_by_day(olist, Warehouse(by_deltas), work / "delta-files")
    vouch("build", "--warehouse", whole, "--data", olist)
    vouch("build", "--warehouse", by_deltas)
    builds = {"One full export": whole, f"{DAYS} deltas": by_deltas}
    timings = side_by_side(
        "Deltas",
        {name: partial(vouch, "build", "--warehouse", path) for name, path in builds.items()},
        runs,
    )
    compare("Deltas against the export", timings[f"{DAYS} deltas"], timings["One full export"])
    show("vouch status on the deltas", vouch("status", "--warehouse", by_deltas))


def _load_by_day(olist: Path, warehouse: Warehouse, folder: Path) -> None:
    """Each order comes on its day, and again a week later, as a changed row would."""
    warehouse.path.mkdir()
    warehouse.claim("deliveries")
    raw, now = RawZone(warehouse.raw, read_tables(OWN)), datetime.now(UTC) - timedelta(hours=1)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(olist, folder, ignore=lambda _, names: [n for n in names if _is_daily(n)])
    with connect() as connection:
        for table in DAILY:
            (file,) = olist.glob(f"olist_{table}_dataset.*")
            connection.execute(f"create table {table} as from {read_text(file)}")
        connection.execute(
            f"create table days as select order_id, customer_id, least({DAYS}, greatest(0, "
            f"order_purchase_timestamp::date - date '{LAST_DAY}' + {DAYS})) as day from orders"
        )
        for day in range(DAYS + 1):
            for table, key in DAILY.items():
                again = f"or day = {day - 7} and day > 0" if table == "orders" else ""
                rows = f"from {table} semi join (from days where day = {day} {again}) using ({key})"
                connection.execute(f"copy ({rows}) to {literal(folder / f'{table}.csv')}")
            raw.load(folder, now, is_delta=day > 0)
            shutil.rmtree(folder)
            folder.mkdir()


def _is_daily(name: str) -> bool:
    return any(name.startswith(f"olist_{table}_dataset") for table in DAILY)
