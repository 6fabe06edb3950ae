"""A week in a project that has adopted vouch, on each engine. The days share one run."""

import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from pyarrow.parquet import read_schema

from shop import DESCRIPTION, MARTS, ORDERS, SOURCES, adopt, blockers
from support import dbt, query
from vouch.publish.project_store import QUALITY_TABLES

VARS = ("--vars", "{currency: USD}")
# The command, which kills itself just before it publishes or, on a server, just after.
DYING = """
import os, signal, sys
from vouch.cli.main import main
from vouch.core import files
from vouch.publish import postgres

def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)

move = files.move
if sys.argv.pop(1) == "before":
    postgres._comments = die
    files.move = lambda old, new: die() if new.parent.name == "warehouse" and new.name == "published.duckdb" else move(old, new)
else:
    files.move = lambda old, new: die() if new.name == "work.duckdb" else move(old, new)
main()
"""


def killed_build(shop, when):
    command = [sys.executable, "-c", DYING, when, "build", *VARS]
    done = subprocess.run(command, cwd=shop.path, capture_output=True, check=False)
    assert done.returncode == -signal.SIGKILL, done.stderr


@pytest.fixture(scope="module")
def shop(new_database, tmp_path_factory):
    shop = adopt(tmp_path_factory.mktemp("shop"), new_database())
    shop.sql(SOURCES)
    return shop


@pytest.fixture(scope="module")
def first(shop):
    return SimpleNamespace(build=shop.json("build", *VARS), marts=shop.marts())


@pytest.fixture(scope="module")
def stopped(shop, first):
    """An order has no amount, and a customer no region."""
    shop.sql(
        "insert into raw.orders values (9999, 1, null); insert into raw.customers values (99, null)"
    )
    day = SimpleNamespace(
        build=shop.json("build", *VARS, exits=1),
        marts=shop.marts(),
        status=shop.vouch("status", *VARS).stdout,
        kept=shop.sql(
            "select (select count(*) from main.order_versions), (select count(*) from main.order_log)"
        ),
    )
    shop.sql(
        "delete from raw.orders where order_id = 9999; delete from raw.customers where customer_id = 99"
    )
    return day


@pytest.fixture(scope="module")
def cut(shop, stopped):
    """Nine tenths of the orders are gone, and plain dbt finds nothing wrong, before and after."""
    shop.sql(f"delete from raw.orders where order_id > {ORDERS // 10}")
    assert dbt(shop.path, "build", *VARS).returncode == 0
    day = SimpleNamespace(build=shop.json("build", *VARS, exits=3), marts=shop.marts())
    assert dbt(shop.path, "run", "--select", "fct_orders", *VARS).returncode == 0
    day.status = shop.json("status", *VARS)
    day.report = shop.json("report")
    day.page = (shop.warehouse / "report.html").read_text()
    return day


@pytest.fixture(scope="module")
def waived(shop, cut):
    """The cut is waived. One build is killed as it publishes, and the next just after."""
    shop.json("waive", "--all", "--by", "Finance", "--reason", "{{ 1 / 0 }} isn't 100%")
    killed_build(shop, "before")
    day = SimpleNamespace(marts_before=shop.marts(), status_before=shop.json("status", *VARS))
    killed_build(shop, "after")
    day.marts, day.status = shop.marts(), shop.json("status", *VARS)
    return day


def test_tables_views_and_ephemeral_marts_are_published_as_their_rows(first):
    assert [len(first.marts[mart]) for mart in MARTS] == [40, 2, ORDERS]
    assert first.marts["main.dim_customers"][:2] == [(0, "North"), (1, "South")]
    assert first.marts["main_marts.fct_orders"][0] == (1, 1, 47, "USD")


def test_the_work_area_is_as_dbt_builds_it(shop, first):
    kinds = (
        "select table_name, table_type from information_schema.tables where table_schema = 'main'"
    )

    assert dict(shop.sql(kinds)) == {
        "regions": "BASE TABLE",
        "order_log": "BASE TABLE",
        "order_versions": "BASE TABLE",
        "stg_orders": "VIEW",
        "stg_customers": "VIEW",
        "dim_customers": "VIEW",
    }
    assert shop.sql("select count(region_name) from main.dim_customers") == [(40,)]


def test_descriptions_are_published_as_comments(shop, first):
    if shop.database:
        table, view = "'main_marts_published.fct_orders'", "'main_published.dim_customers'"
        (comments,) = shop.database.query(
            f"select obj_description({table}::regclass), col_description({view}::regclass, 2)"
        )
    else:
        (comments,) = query(
            shop.warehouse / "published.duckdb",
            "select (select comment from duckdb_tables() where table_name = 'fct_orders'), "
            "(select comment from duckdb_columns() where table_name = 'dim_customers' and column_name = 'region_name')",
        )

    assert comments == (DESCRIPTION, "From the seed.")


def test_every_table_that_the_hooks_write_is_published(shop, first):
    written = "select table_name from information_schema.tables where table_schema like '%quality'"

    assert {name for (name,) in shop.sql(written)} == set(QUALITY_TABLES)
    assert shop.published("quality.models", "table_name, is_published")[:2] == [
        ("dim_customers", True),
        ("dim_regions", True),
    ]


def test_a_test_that_only_warns_does_not_block(first):
    (result,) = (r for r in first.build["results"] if r["check_name"] == "only_warns")

    assert (result["status"], result["tier"], first.build["verdict"]) == ("fail", "go", "passed")


def test_the_first_build_says_that_it_had_nothing_to_compare_with(first):
    unjudged = {r["relation"] for r in first.build["results"] if r["status"] == "no_data"}

    assert unjudged == {"dim_customers", "dim_regions", "fct_orders"}


def test_a_failing_test_stops_the_build_and_shows_the_failures_below_it(first, stopped):
    assert blockers(stopped.build) >= {
        "not_null_stg_orders_amount",
        "not_null_stg_customers_region",
        "not_null_dim_customers_region_name",
    }
    assert stopped.marts == first.marts


def test_rows_that_failed_a_test_reach_no_snapshot_or_incremental_model(stopped):
    assert stopped.kept == [(ORDERS, ORDERS)]


def test_status_names_what_blocks_and_speaks_of_no_delivery(stopped):
    assert "not_null_stg_orders_amount" in stopped.status
    assert "vouch waive" in stopped.status
    assert "deliver" not in stopped.status.lower()


def test_a_cut_source_is_held_although_plain_dbt_passed_it(first, cut):
    assert blockers(cut.build) == {"fct_orders_rows_kept"}
    assert cut.marts == first.marts


def test_status_and_the_report_are_about_the_last_vouch_build(cut):
    assert cut.status["verdict"] == "paused"
    assert [r["check_name"] for r in cut.status["blockers"]] == ["fct_orders_rows_kept"]
    assert "360 of 400 published rows are gone" in cut.page
    assert "The figures here are not published" in cut.page


def test_a_build_that_is_killed_before_it_publishes_changes_nothing(first, cut, waived):
    assert waived.marts_before == first.marts
    assert waived.status_before["published_at"] == cut.status["published_at"]
    assert waived.status_before["verdict"] == "paused"


def test_a_waived_cut_is_published_and_history_says_so(shop, cut, waived):
    assert len(waived.marts["main_marts.fct_orders"]) == ORDERS // 10
    assert waived.status["published_at"] > cut.status["published_at"]
    assert [verdict for _, verdict in shop.published("quality.runs", "run_number, verdict")] == [
        "passed",
        "stopped",
        "paused",
        "passed",
    ]


def test_export_gives_what_is_published(shop, waived, tmp_path):
    shop.json("export", tmp_path, *VARS)

    exported = query(None, f"from '{tmp_path / 'fct_orders.parquet'}' order by 1")
    assert exported == waived.marts["main_marts.fct_orders"]
    key = read_schema(tmp_path / "fct_orders.parquet").field("order_id")
    assert key.metadata == {b"description": b"The key."}


def test_the_same_data_publishes_again_without_the_waiver(shop, waived):
    (shop.warehouse / "waivers.csv").write_text("")

    assert shop.json("build", "--full-refresh", *VARS)["verdict"] == "passed"
    assert shop.sql("select count(*) from main.order_log") == [(ORDERS // 10,)]

    shop.sql("delete from main_marts.fct_orders where order_id > 4")
    assert blockers(shop.json("test", *VARS, exits=3)) == {"fct_orders_rows_kept"}


def test_the_password_reaches_no_file(shop, waived, root):
    if not shop.database:
        pytest.skip("DuckDB has no password")
    files = (path for folder in (shop.warehouse, root / "cache") for path in folder.rglob("*"))
    password = shop.database.server.password.encode()

    assert [path for path in files if path.is_file() and password in path.read_bytes()] == []
