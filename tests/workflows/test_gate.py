"""Stop, pause and go on a warehouse: waivers, history and what analysts see meanwhile."""

import subprocess
import sys
from decimal import Decimal

from consumers import write
from support import ROOT, build, copy_project, edit, one, query, read_rows, vouch, write_rows

JULY = "2026-07-15T00:00:00Z"


def won(*amounts, **more):
    """One won opportunity a month from January on."""
    return [
        {"opportunity_id": n, "stage": "Closed Won", "close_date": f"2026-{n:02}-01", "amount": a}
        | more
        for n, a in enumerate(amounts, start=1)
    ]


def waive(warehouse, check, *arguments, exits=0):
    done = vouch(
        "waive", check, "--warehouse", warehouse, "--as-of", JULY, "--by", "finance", *arguments
    )
    assert done.returncode == exits, done.stderr
    return done


def test_a_pause_holds_until_waived_and_a_waiver_covers_only_what_it_saw(tmp_path):
    warehouse, data, check = tmp_path / "warehouse", tmp_path / "data", "closed_won_monthly_swing"
    reason = "=1+1, it's \"right\"; {{ 1 / 0 }}\n'); drop table x; --"
    write_rows(data / "opportunities.csv", won(100, 200))
    assert build(warehouse, "--data", data, as_of=JULY, exits=3)[check]["tier"] == "pause"
    assert not (warehouse / "published.duckdb").exists()
    assert "Did you mean" in waive(warehouse, check[:-1], "--reason", "x", exits=2).stderr

    waive(warehouse, check, "--reason", reason, "--expires", "2026-07-16")

    assert read_rows(warehouse / "waivers.csv")[0]["reason"] == f"'{reason}"
    assert build(warehouse, as_of="2026-07-16T23:59:59Z")[check]["status"] == "waived"
    visible = "select finding_key, waived_by, reason, is_in_use from quality.waivers"
    assert query(warehouse / "published.duckdb", visible) == [
        ("2026-02-01", "finance", reason, True)
    ]

    write_rows(data / "opportunities.csv", won(100, 201))
    build(warehouse, "--data", data, as_of="2026-07-16T23:59:59Z", exits=3)
    write_rows(data / "opportunities.csv", won(100, 200))
    build(warehouse, "--data", data, as_of="2026-07-17T00:00:00Z", exits=3)
    verdicts = query(
        warehouse / "work.duckdb", "select verdict from quality.runs order by run_number"
    )
    assert [verdict for (verdict,) in verdicts] == ["paused", "passed", "paused", "paused"]


def test_counts_and_null_rates_are_judged_after_five_published_deliveries(tmp_path):
    warehouse, data = tmp_path / "warehouse", tmp_path / "data"
    checks = ("opportunities_row_count_steady", "opportunities_null_rates_steady")

    def deliver(count, sf_id, exits=0):
        rows = [won(10, sf_id=sf_id)[0] | {"opportunity_id": n} for n in range(count)]
        write_rows(data / "opportunities.csv", rows)
        results = build(warehouse, "--data", data, exits=exits)
        return [results[check]["status"] for check in checks]

    for count in range(100, 105):
        assert deliver(count, "sf") == ["no_data", "no_data"]
    assert deliver(60, "", exits=3) == ["fail", "fail"]
    assert deliver(110, "sf") == ["pass", "pass"]


def test_a_truncated_export_pauses_until_its_restatement_is_waived(olist):
    warehouse, items = olist / "warehouse", olist / "data" / "order_items.csv"
    lines = read_rows(items)
    lost = [line for line in lines if line["order_id"] == "demo-0020"]
    write_rows(items, [line for line in lines if line not in lost])
    versions = "select count(*) from quality.revenue_restatements where month = '2025-08-01'"

    build(warehouse, "--data", olist / "data", exits=3)
    again = vouch("build", "--warehouse", warehouse, "--as-of", "2026-09-21T09:00:00Z")

    assert again.returncode == 3
    assert "closed_months_unchanged" in again.stdout
    assert f"a change of {-sum(float(line['price']) for line in lost):,.2f}" in again.stdout
    assert one(warehouse / "history.duckdb", versions) == ("1",)

    waive(warehouse, "--all", "--reason", "A test order was removed.")
    build(warehouse, as_of="2026-09-21T10:00:00Z")
    restated = query(
        warehouse / "published.duckdb", (ROOT / "analyses/8_restated_months.sql").read_text()
    )
    assert [row[2] for row in restated] == [None, -sum(Decimal(line["price"]) for line in lost)]


def test_the_ledger_pauses_by_a_cent_and_a_tripled_month_stops(olist):
    ledger, items = (
        read_rows(olist / "data" / f"{name}.csv") for name in ("finance_ledger", "order_items")
    )
    ledger[0]["revenue_brl"] = f"{float(ledger[0]['revenue_brl']) + 0.01:.2f}"
    next(line for line in items if line["order_id"] == "demo-0850")["price"] = "90000.00"
    write_rows(olist / "data" / "finance_ledger.csv", ledger[:2])
    write_rows(olist / "data" / "order_items.csv", items)

    results = build(olist / "warehouse", "--data", olist / "data", exits=1)

    assert {
        n: (r["tier"], r["observed"])
        for n, r in results.items()
        if r["status"] == "fail" and r["tier"] != "go"
    } == {
        "assert_revenue_matches_finance_ledger": ("pause", 1),
        "closed_months_unchanged": ("pause", 1),
        "fct_order_items_values_kept": ("pause", 1),
        "revenue_swing_over_30_percent": ("pause", 1),
        "revenue_swing_over_200_percent": ("stop", 1),
    }


def test_an_error_an_empty_source_a_rival_record_or_a_lost_exposed_column_stops(tmp_path):
    project = copy_project(tmp_path / "project")
    write(
        project,
        {"tests/singular/broken.sql": "{{ config(severity='warn') }} select no_such_column"},
    )
    edit(
        project / "models/staging/crm/_sources.yml",
        "entity: sales opportunity",
        "entity: Subscription",
    )
    edit(project / "models/exposures.yml", "[seller_id, state]", "[seller_id, region]")
    write(tmp_path / "data", {"opportunities.csv": "opportunity_id,stage,close_date,amount\n"})

    results = build(
        tmp_path / "warehouse", "--data", tmp_path / "data", "--project-dir", project, exits=1
    )

    assert {
        n: r["status"]
        for n, r in results.items()
        if r["status"] == "error" or (r["status"] == "fail" and r["tier"] == "stop")
    } == {
        "broken": "error",
        "exposed_columns_exist": "fail",
        "raw_opportunities_fresh": "fail",
        "fct_closed_won_not_empty": "fail",
        "one_system_of_record_for_each_entity": "fail",
    }


ANALYST = """
import sys, duckdb
published, work = duckdb.connect(sys.argv[1], read_only=True), duckdb.connect(sys.argv[2])
work.execute("create table notes as select 1")
print("open", flush=True)
input()
print(published.execute("select sum(amount) from marts.fct_closed_won").fetchall()[0][0])
"""


def test_it_publishes_while_an_analyst_holds_both_databases(tmp_path):
    warehouse, data = tmp_path / "warehouse", tmp_path / "data"
    write_rows(data / "opportunities.csv", won(100))
    build(warehouse, "--data", data)
    command = [
        sys.executable,
        "-c",
        ANALYST,
        warehouse / "published.duckdb",
        warehouse / "work.duckdb",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as analyst:
        assert analyst.stdout.readline() == "open\n"
        write_rows(data / "opportunities.csv", won(100, 110))

        build(warehouse, "--data", data)

        assert analyst.communicate("\n")[0] == "100.00\n"
    for database in ("published.duckdb", "work.duckdb"):
        assert one(warehouse / database, "select sum(amount) from marts.fct_closed_won") == (
            "210.00",
        )
