"""A warehouse that is run every day: status, withdrawals and deltas."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from consumers import write
from support import (
    DEMO_TIME,
    DYING,
    build,
    demo_delivery,
    fingerprints,
    one,
    query,
    read_rows,
    status,
    vouch,
    withdraw,
    write_rows,
)


def states(warehouse):
    return [delivery["state"] for delivery in status(warehouse)["deliveries"]]


def test_a_stray_file_is_withdrawn_and_all_is_as_before(olist):
    warehouse, stray = olist / "warehouse", demo_delivery("atlasmart", olist / "stray")
    (stray / "atlasmart_sales.csv").unlink()
    before = fingerprints(warehouse / "published.duckdb")
    build(warehouse, "--data", stray, exits=1)

    held = vouch("status", "--warehouse", warehouse).stdout
    assert "since 2026-09-21 08:20 UTC" in held
    assert "STOP   raw_atlasmart_sales_fresh" in held
    assert "vouch withdraw 2 --by NAME" in held
    assert states(warehouse) == ["published", "held"]

    withdraw(warehouse, 2, reason="<b>Not ours</b>")
    assert status(warehouse)["next"] == "run `vouch build`."
    build(warehouse)

    assert fingerprints(warehouse / "published.duckdb") == before
    assert states(warehouse) == ["published", "withdrawn"]
    assert (warehouse / "raw/000002/atlasmart_customers.parquet").exists()
    assert "&lt;b&gt;Not ours" in (warehouse / "report.html").read_text()

    withdraw(warehouse, 2, "--undo")
    assert states(warehouse) == ["published", "held"]


def test_a_published_file_in_cents_gives_way_to_its_correction(tmp_path):
    warehouse, cents = tmp_path / "warehouse", demo_delivery("atlasmart", tmp_path / "cents")
    good = read_rows(cents / "atlasmart_sales.csv")
    write_rows(
        cents / "atlasmart_sales.csv",
        [row | {"amount_usd": f"{float(row['amount_usd']) * 100:.0f}"} for row in good],
    )
    build(warehouse, "--data", cents)
    build(warehouse, "--data", demo_delivery("atlasmart", tmp_path / "corrected"))

    withdraw(warehouse, 1)
    assert "with rows of a withdrawn delivery" in vouch("status", "--warehouse", warehouse).stdout
    build(warehouse, exits=0)

    published = warehouse / "published.duckdb"
    assert one(published, "select sum(amount_usd) from marts.fct_atlasmart_sales") == ("820.00",)
    assert one(published, "select sum(received_rows) from quality.ledger") == ("21",)


def test_no_history_of_a_withdrawn_delivery_raises_an_alarm(olist):
    warehouse, file = olist / "warehouse", olist / "data" / "order_items.csv"
    before = fingerprints(warehouse / "published.duckdb")
    write_rows(file, [row | {"freight_value": "1.00"} for row in read_rows(file)][25:])
    (olist / "data" / "finance_ledger.csv").unlink()
    build(warehouse, "--data", olist / "data", exits=3)
    vouch("waive", "--all", "--by=a", "--reason=b", "--warehouse", warehouse)
    build(warehouse)

    withdraw(warehouse, 2)
    results = build(warehouse)

    assert fingerprints(warehouse / "published.duckdb") == before
    assert results["fct_order_items_values_kept"]["status"] == "pass"
    assert results["closed_months_unchanged"]["status"] == "pass"


def test_deltas_give_the_marts_of_the_full_export_and_the_ledger_adds_up(tmp_path):
    first = demo_delivery("crm", tmp_path / "first")
    rows = read_rows(first / "opportunities.csv")
    won = max((row for row in rows if row["stage"] == "Closed Won"), key=lambda r: r["close_date"])
    lost = next(row for row in rows if row["stage"] == "Closed Lost")
    changed, new = won | {"type": "Renewal"}, won | {"opportunity_id": "new"}
    marked = [
        changed | {"is_deleted": "no"},
        new | {"is_deleted": ""},
        lost | {"is_deleted": "yes"},
    ]
    write_rows(tmp_path / "delta/opportunities.csv", marked)
    write(tmp_path / "delta", {"vouch.yml": "opportunities: {deleted: is_deleted}"})
    whole = [row for row in rows if row not in (won, lost)] + [changed, new]
    write_rows(tmp_path / "whole/opportunities.csv", whole)

    build(tmp_path / "a", "--data", first, as_of="2026-09-20")
    build(tmp_path / "a", "--data", tmp_path / "delta", "--delta")
    build(tmp_path / "b", "--data", tmp_path / "whole")

    published = tmp_path / "a/published.duckdb"
    assert fingerprints(published) == fingerprints(tmp_path / "b/published.duckdb")
    assert query(published, "select columns('_rows'), deletions from quality.ledger") == [
        (len(rows) + 3, len(whole) - 2, 2, 3, 1)
    ]
    assert states(tmp_path / "a") == ["published", "published"]


def test_a_redelivery_that_repairs_a_row_releases_it(tmp_path):
    warehouse, data = tmp_path / "warehouse", demo_delivery("crm", tmp_path / "data")
    file, released = (
        data / "opportunities.csv",
        "select reason, resolution from quarantine.released",
    )
    build(warehouse, "--data", data)
    file.write_text(file.read_text() + "\n")
    build(warehouse, "--data", data)
    assert query(warehouse / "work.duckdb", released) == []

    file.write_text(file.read_text().replace("Verbal Yes", "Negotiation"))
    build(warehouse, "--data", data)

    assert query(warehouse / "work.duckdb", released) == [
        ("UNKNOWN_STAGE", "Repaired or removed by a later delivery")
    ]


def test_a_kill_at_any_point_of_a_withdrawal_leaves_the_old_state_or_the_new(olist):
    seen = []
    for point in range(1, 20):
        warehouse = shutil.copytree(olist / "warehouse", olist / str(point), symlinks=True)
        command = ["withdraw", "1", "--by=a", "--reason=b", "--warehouse", warehouse]
        code = subprocess.run(
            [sys.executable, "-c", DYING, str(point), *command], check=False
        ).returncode
        seen += states(warehouse)
        if code == 0:
            break
        assert code == -signal.SIGKILL

    assert seen == sorted(seen)
    assert set(seen) == {"published", "withdrawn"}


def test_a_kill_while_a_delta_loads_leaves_all_of_it_or_none(olist):
    items = read_rows(olist / "data" / "order_items.csv")
    write_rows(olist / "delta/order_items.csv", [items[-30] | {"seller_id": "seller-02"}])
    counts = []
    for point in (1, 2, 3, 4):
        warehouse = shutil.copytree(olist / "warehouse", olist / str(point), symlinks=True)
        command = ["build", "--delta", "--data", olist / "delta", "--as-of", DEMO_TIME]
        subprocess.run(
            [sys.executable, "-c", DYING, str(point), *command, "--warehouse", warehouse],
            capture_output=True,
            check=False,
        )
        counts.append(len(states(warehouse)))

    assert counts == [1, 2, 2, 2]
    build(warehouse, "--delta", "--data", olist / "delta")
    assert states(warehouse) == ["published", "published"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["7"], "no delivery 7"), (["1", "--undo"], "not withdrawn"), (["1", "--by= "], "a name")],
)
def test_a_withdrawal_that_makes_no_sense_is_refused(published_olist, arguments, message):
    where = ("--warehouse", published_olist / "warehouse", "--json")

    done = vouch("withdraw", "--by=a", "--reason=b", *arguments, *where)

    assert done.returncode == 2
    assert message in json.loads(done.stdout)["error"]
