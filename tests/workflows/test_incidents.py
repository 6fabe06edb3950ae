"""Deliveries whose every row is valid and whose figures are wrong are held, and ordinary ones are not.

The three domains share no source, so one build tries an incident in each.
"""

import shutil
from datetime import date, timedelta

import pytest

from business import TODAY, export, morning, opportunities, sales, save, subscriptions
from support import build, fingerprints, one, vouch

YESTERDAY, TOMORROW = TODAY - timedelta(1), TODAY + timedelta(1)


def is_new(row):
    return row.get("close_date", row.get("start_date", YESTERDAY)) == YESTERDAY


def change(where=lambda _: True, **values):
    """Each value is a constant, or a function of the row."""

    def changed(row):
        return row | {name: new(row) if callable(new) else new for name, new in values.items()}

    return lambda rows: [changed(row) if where(row) else row for row in rows]


def drop(where):
    return lambda rows: [row for row in rows if not where(row)]


def last_row(**values):
    return lambda rows: [*rows[:-1], rows[-1] | values]


def times(column, factor):
    return lambda row: round(row[column] * factor, 2)


def one_in(n):
    return lambda row: int(next(iter(row.values())).split("-")[-1]) % n == 0


# An incident's name, what it does to the table's rows, and the check that must hold it.
CRM = {
    "new amounts in cents": (change(is_new, amount=times("amount", 100)), "new_rows_alike"),
    "all amounts in another currency": (change(amount=times("amount", 1.1)), "values_kept"),
    "renewals filtered out": (drop(lambda row: row["type"] == "Renewal"), "rows_kept"),
    "last month's export": (lambda _: opportunities(date(2026, 5, 17)), "rows_kept"),
    "close dates move a day": (
        change(close_date=lambda row: row["close_date"] - timedelta(1)),
        "values_kept",
    ),
    "a phone number as an amount": (
        last_row(amount=55512345, stage="Closed Won"),
        "new_rows_alike",
    ),
    "a deal is booked into a closed month": (
        last_row(close_date=date(2026, 3, 31), stage="Closed Won"),
        "closed_months_kept",
    ),
}
BILLING = {
    "new MRR is yearly": (change(is_new, mrr_amount=times("mrr_amount", 12)), "new_rows_alike"),
    "a third end at once": (change(one_in(3), end_date=YESTERDAY), "values_kept"),
    "end dates are lost": (change(end_date=""), "values_kept"),
    "ended ones are left out": (drop(lambda row: row["end_date"]), "rows_kept"),
    "new ones share one account": (change(is_new, account_id="default"), "new_rows_alike"),
    "last week's export": (lambda _: subscriptions(TODAY - timedelta(7)), "rows_kept"),
    "new MRR is unreadable": (change(is_new, mrr_amount="n/a"), "new_rows_alike"),
}
STORE = {
    "amounts in cents": (change(amount_usd=times("amount_usd", 100)), "new_rows_alike"),
    "costs of zero": (change(cost_usd=0), "new_rows_alike"),
    "the web shop sent nothing": (drop(lambda row: row["channel"] == "web"), "new_rows_alike"),
    "a channel is renamed": (
        change(lambda row: row["channel"] == "web", channel="online"),
        "rules_steady",
    ),
    "one product for all": (change(product_id="P0"), "new_rows_alike"),
    "a barcode as a quantity": (last_row(quantity=40063813), "new_rows_alike"),
    "the month is wrong": (
        change(event_at=lambda row: row["event_at"].replace(month=2)),
        "time_moves_on",
    ),
}
TABLES = {"opportunities": CRM, "subscriptions": BILLING, "atlasmart_sales": STORE}
OWNERS = {"opportunities": "sales-operations", "subscriptions": "billing"}


def blocking(results, owner=None):
    return {
        name: result
        for name, result in results.items()
        if result["verdict"] != "passed" and owner in (None, result["owner"])
    }


def waive(warehouse, *checks, day=TODAY):
    accepted = ("--by", "finance", "--reason", "checked", "--as-of", morning(day))
    done = vouch("waive", *checks, *accepted, "--warehouse", warehouse)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def published(once):
    def fill(folder):
        data = save(export(YESTERDAY, is_first=True), folder / "first")
        build(folder / "warehouse", "--data", data, as_of=morning(YESTERDAY))

    return once("business", fill) / "warehouse"


@pytest.fixture
def warehouse(published, tmp_path):
    return shutil.copytree(published, tmp_path / "warehouse")


@pytest.mark.parametrize("number", range(len(CRM)))
def test_an_incident_in_each_domain_is_held_by_one_comparison(warehouse, tmp_path, number):
    tables, expected = export(TODAY), {}
    for table, incidents in TABLES.items():
        name, (damage, question) = list(incidents.items())[number]
        tables[table] = damage(tables[table])
        expected[OWNERS.get(table, "store-data")] = name, question
    before = fingerprints(warehouse / "published.duckdb")

    results = build(
        warehouse, "--data", save(tables, tmp_path / "a"), as_of=morning(TODAY), exits=3
    )

    assert fingerprints(warehouse / "published.duckdb") == before
    for owner, (name, question) in expected.items():
        held = [check for check in blocking(results, owner) if not check.endswith("_swing")]
        assert [check.endswith(question) for check in held] == [True], (name, held)


def test_a_busy_day_and_a_few_corrections_publish(warehouse, tmp_path):
    tables = export(TODAY) | {
        "atlasmart_sales": sales(YESTERDAY, volume=7) + sales(TODAY - timedelta(2))
    }
    del tables["opportunities"][-30]
    tables["opportunities"][-40]["amount"] += 500

    results = build(warehouse, "--data", save(tables, tmp_path / "a"), as_of=morning(TODAY))

    compared = [r["status"] for name, r in results.items() if name.endswith(("_kept", "_alike"))]
    assert len(compared) > 12
    assert set(compared) == {"pass"}


def test_held_stays_held_and_a_waiver_accepts_only_what_was_shown(warehouse, tmp_path):
    check = "fct_atlasmart_sales_new_rows_alike"
    without_web = drop(lambda row: row["channel"] == "web")(sales(YESTERDAY))
    first = save(export(TODAY) | {"atlasmart_sales": without_web}, tmp_path / "a")
    shown = build(warehouse, "--data", first, as_of=morning(TODAY), exits=3)[check]["examples"]
    assert "`channel` of " in shown[0]

    second = save(export(TOMORROW) | {"atlasmart_sales": sales(TODAY, volume=7)}, tmp_path / "b")
    results = build(warehouse, "--data", second, as_of=morning(TOMORROW), exits=3)
    assert results[check]["examples"] == shown
    tested = vouch("test", "--warehouse", warehouse, "--as-of", morning(TOMORROW))
    assert (tested.returncode, check in tested.stdout) == (3, True)

    waive(warehouse, "--all", day=TOMORROW)
    other = shutil.copytree(warehouse, tmp_path / "other")
    assert build(warehouse, as_of=morning(TOMORROW))[check]["status"] == "waived"
    extra = save(
        {"atlasmart_sales": [without_web[0] | {"event_id": "x", "order_id": "x"}]}, tmp_path / "c"
    )
    assert build(other, "--data", extra, as_of=morning(TOMORROW), exits=3)[check]["tier"] == "pause"


def test_a_feed_that_stands_still_is_held_and_its_waiver_expires(warehouse, tmp_path):
    check, later = "fct_closed_won_time_moves_on", TODAY + timedelta(5)

    def deliver(day, exits):
        tables = export(day) | {"opportunities": opportunities(YESTERDAY)}
        data = save(tables, tmp_path / str(day))
        return build(warehouse, "--data", data, as_of=morning(day), exits=exits)

    results = deliver(later, exits=3)
    assert list(blocking(results)) == [check]
    assert results["raw_opportunities_fresh"]["observed"] == 0

    waive(warehouse, check, day=later)
    deliver(later + timedelta(1), exits=0)
    assert list(blocking(deliver(later + timedelta(6), exits=3))) == [check]
    assert one(warehouse / "work.duckdb", "select count(*) from raw.opportunities") == (
        str(len(opportunities(YESTERDAY))),
    )
