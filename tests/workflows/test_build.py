"""`vouch build`, from a user's files to the published marts."""

import gzip
import json
import stat

import duckdb
import pytest

from support import (
    DEMO_TIME,
    MARTS,
    build,
    edit,
    fingerprints,
    one,
    query,
    read_rows,
    vouch,
    write_rows,
)


def test_it_publishes_marts_and_quality_and_keeps_the_rest_private(published_olist):
    warehouse = published_olist / "warehouse"
    published = warehouse / "published.duckdb"

    schemas = query(published, "select distinct table_schema from information_schema.tables")
    assert sorted(schemas) == [("marts",), ("quality",)]
    assert fingerprints(published) == fingerprints(warehouse / "work.duckdb")
    assert one(
        published, "select tags['storage_version'] from duckdb_databases() where path is not null"
    ) == ("v1.5.0+",)
    for private in ("work.duckdb", "history.duckdb", "raw", ".dbt"):
        assert stat.S_IMODE((warehouse / private).stat().st_mode) & 0o077 == 0, private


def test_files_give_the_same_marts_as_the_seeds(published_olist, demo_project):
    from_files = fingerprints(published_olist / "warehouse" / "published.duckdb")

    assert from_files.items() <= fingerprints(demo_project / "demo.duckdb").items()
    assert "fct_order_items" in from_files


def test_every_format_gives_the_same_marts(olist):
    data = olist / "data"
    items, orders = data / "order_items.csv", data / "orders.csv"
    (data / "order_items.json").write_text(json.dumps(read_rows(items)))
    (data / "orders.jsonl").write_text("\n".join(map(json.dumps, read_rows(orders))))
    (data / "olist_sellers_dataset.csv.gz").write_bytes(
        gzip.compress((data / "sellers.csv").read_bytes())
    )
    duckdb.read_csv(data / "order_payments.csv").write_parquet(str(data / "order_payments.parquet"))
    for replaced in (items, orders, data / "sellers.csv", data / "order_payments.csv"):
        replaced.unlink()
    before = fingerprints(olist / "warehouse" / "published.duckdb")

    build(olist / "warehouse", "--data", data)

    assert fingerprints(olist / "warehouse" / "published.duckdb") == before
    ledger = one(
        olist / "warehouse" / "published.duckdb",
        "select received_rows / superseded_rows, received_amount / superseded_amount "
        "from quality.ledger where source_table = 'order_items'",
    )
    assert ledger == ("2.0", "2.0")


def test_one_more_undated_delivery_stops_and_changes_nothing_published(olist):
    warehouse = olist / "warehouse"
    orders = read_rows(olist / "data" / "orders.csv")
    orders[9]["order_delivered_customer_date"] = ""
    write_rows(olist / "data" / "orders.csv", orders)
    before = (warehouse / "published.duckdb").read_bytes()

    done = vouch("build", "--warehouse", warehouse, "--data", olist / "data", "--as-of", DEMO_TIME)

    assert done.returncode == 1
    assert (warehouse / "published.duckdb").read_bytes() == before
    for told in ("assert_delivered_orders_have_delivery_date", "logistics", "demo-0010", "To do:"):
        assert told in done.stdout
    assert "- order_id demo-0010: " in done.stdout
    assert "demo-0310" not in done.stdout
    assert query(warehouse / "work.duckdb", MARTS) == query(warehouse / "published.duckdb", MARTS)


def test_the_same_files_again_are_delivered_but_their_events_stand_still(olist):
    results = build(
        olist / "warehouse", "--data", olist / "data", as_of="2026-09-29T08:20:00Z", exits=3
    )

    assert results["raw_products_fresh"]["observed"] == 0
    assert "behind what is usual" in results["fct_orders_time_moves_on"]["examples"][0]


def test_a_stopped_feed_warns_and_then_stops(olist):
    results = build(olist / "warehouse", as_of="2026-09-29T08:20:00Z", exits=1)

    verdicts = {
        table: tuple(
            results[f"raw_{table}_fresh"][field] for field in ("status", "tier", "observed")
        )
        for table in ("orders", "customers")
    }
    assert verdicts == {"orders": ("fail", "stop", 8 * 1440), "customers": ("fail", "go", 8 * 1440)}
    assert results["raw_geolocation_fresh"]["status"] == "pass"


def test_too_much_revenue_at_risk_stops(olist):
    edit(olist / "data" / "sellers.csv", "seller-01", "seller-77")

    results = build(olist / "warehouse", "--data", olist / "data", exits=1)

    assert results["revenue_at_risk_under_1_percent"]["status"] == "fail"
    assert results["revenue_at_risk_under_1_percent"]["observed"] > 0.05


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--demo"], "never shares a warehouse"),
        (["--as-of", "2026-09-20T00:00:00Z"], "cannot run backwards"),
        (["--as-of", "yesterday"], "not an ISO timestamp"),
        (["--data", "no-such-folder"], "not a folder"),
    ],
)
def test_a_refusal_names_its_cause(olist, arguments, message):
    done = vouch("build", "--warehouse", olist / "warehouse", *arguments)

    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_there_is_nothing_to_rebuild_in_a_new_folder(tmp_path):
    done = vouch("build", cwd=tmp_path)

    assert done.returncode == 2
    assert "--data" in done.stderr
    assert not list(tmp_path.iterdir())
