"""A bare `dbt build` in a fresh copy of the project."""

import filecmp
import json

from demo_seeds.__main__ import main as generate_seeds
from support import ROOT, dbt, edit, one, query, statuses


def test_it_passes_twice_without_deprecations_and_keeps_its_history(demo_project, project):
    again = dbt(project, "build", "--full-refresh")

    assert again.returncode == 0, again.stdout
    assert "deprecat" not in ((demo_project / "output.txt").read_text() + again.stdout).lower()
    assert query(project / "demo.duckdb", "select verdict from quality.runs") == [("passed",)] * 2


def test_the_seeds_are_what_the_generator_writes(tmp_path):
    generate_seeds(tmp_path)

    names = sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.csv"))
    seeds = ROOT / "seeds" / "demo"
    assert names == sorted(path.relative_to(seeds) for path in seeds.rglob("*.csv"))
    assert filecmp.cmpfiles(tmp_path, seeds, names, shallow=False)[0] == names


def test_the_planted_faults_put_revenue_at_risk(demo_project):
    at_risk = query(
        demo_project / "demo.duckdb",
        "select distinct order_id, quality_issue_reason from marts.fct_order_items "
        "where not is_verified",
    )

    (reviewed_twice,) = [order for order, reason in at_risk if reason == "DUPLICATE_REVIEW"]
    assert dict(at_risk) == {
        "demo-0150": "MISSING_PRODUCT",
        "demo-0530": "MISSING_PRODUCT",
        "demo-0540": "UNKNOWN_SELLER",
        "demo-0550": "INVALID_PRICE",
        "demo-0570": "INVALID_PRICE+UNREADABLE_VALUE",
        "demo-9999": "UNKNOWN_ORDER",
        reviewed_twice: "DUPLICATE_REVIEW",
    } | dict.fromkeys(["demo-0310", "demo-0415", "demo-0620", "demo-0705"], "TIMESTAMP_VIOLATION")


def test_the_ledger_adds_up_to_the_seed_files(demo_project):
    ledger = query(
        demo_project / "demo.duckdb",
        "select source_table, received_rows, accepted_rows + quarantined_rows + superseded_rows, "
        "received_amount - accepted_amount - quarantined_amount - superseded_amount "
        "from quality.ledger",
    )

    lines = {p.stem: len(p.read_text().splitlines()) - 1 for p in ROOT.glob("seeds/demo/*/*.csv")}
    assert {table: received for table, received, _, _ in ledger} == lines
    assert {table: accounted for table, _, accounted, _ in ledger} == lines
    assert not any(money_lost for *_, money_lost in ledger)


def test_a_quarantined_row_keeps_its_text_and_place(demo_project):
    reason, payload, file, line = one(
        demo_project / "demo.duckdb",
        "select reason, raw_payload, source_file, source_line from quarantine.records "
        "where source_table = 'orders'",
    )

    assert reason == "DUPLICATE_KEY"
    assert (ROOT / "seeds/demo/olist" / file).read_text().splitlines()[int(line) - 1] == payload


def test_every_mart_is_contracted_and_documented(demo_project):
    nodes = json.loads((demo_project / "target" / "manifest.json").read_text())["nodes"].values()
    marts = [n for n in nodes if n["resource_type"] == "model" and n["schema"] == "marts"]

    assert len(marts) >= 9
    for mart in marts:
        assert mart["contract"]["enforced"], mart["name"]
        assert {"_source_loaded_at", "_dbt_updated_at"} <= set(mart["columns"]), mart["name"]
        assert all(column["description"] for column in mart["columns"].values()), mart["name"]


def test_a_renamed_or_retyped_column_breaks_its_contract(project):
    marts = project / "models" / "marts" / "olist"
    edit(marts / "fct_order_items.sql", "    price_brl,", "    price_brl as price,")
    edit(marts / "fct_orders.sql", "cast(paid_brl as decimal(18, 2))", "cast(paid_brl as double)")

    done = dbt(project, "run", "--select", "fct_order_items", "fct_orders")

    assert statuses(project).items() >= {"fct_order_items": "error", "fct_orders": "error"}.items()
    assert "missing in contract" in done.stdout
    assert "data type mismatch" in done.stdout


def test_source_freshness_reads_the_injected_clock(project):
    def freshness(as_of):
        dbt(project, "source", "freshness", "-s", "source:olist", env={"VOUCH_AS_OF": as_of})
        results = json.loads((project / "target" / "sources.json").read_text())["results"]
        return {result["unique_id"].split(".")[-1]: result["status"] for result in results}

    eight_days_on = freshness("2026-09-29T09:00:00Z")

    expected = {
        "orders": "error",
        "customers": "warn",
        "order_reviews": "warn",
        "geolocation": "pass",
    }
    assert eight_days_on.items() >= expected.items()
