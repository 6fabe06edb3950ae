"""What analysts and BI tools take from the published file."""

import filecmp
from decimal import Decimal

import pytest
import yaml

import power_bi
from support import ROOT, one, query, vouch
from vouch.engines.duckdb import connect
from vouch.quality.report import read_report

ANALYSES = {path.stem: path.read_text() for path in sorted(ROOT.glob("analyses/*.sql"))}


@pytest.fixture
def published(published_olist):
    return published_olist / "warehouse" / "published.duckdb"


@pytest.mark.parametrize("name", ANALYSES)
def test_each_analysis_runs_on_the_published_file(published, name):
    assert bool(query(published, ANALYSES[name])) is (name != "8_restated_months")


def test_the_walks_pass_every_exclusion_and_arrive(published):
    steps = query(published, ANALYSES["2_revenue_walks"])

    arrivals = {walk: total for walk, *_, total in steps}
    assert {"Quarantined: MISSING_KEY", "Sold on unknown orders"} <= {step[1] for step in steps}
    assert one(
        published, "select verified_amount from quality.totals where headline is not null"
    ) == (str(arrivals["to verified revenue"]),)
    assert one(
        published,
        "select accepted_amount from quality.ledger where source_table = 'order_payments'",
    ) == (str(arrivals["to payments"]),)


def test_a_line_with_two_reasons_is_at_risk_once(published):
    with connect() as connection:
        connection.execute(f"attach '{published}' as p (read_only); create schema quality")
        connection.execute("create table quality.checks as from p.quality.checks")
        connection.execute(
            "create table quality.violations as from p.quality.violations where row_key = 'demo-9999, 1'"
        )
        connection.execute(
            "insert into quality.violations select * replace ('has_invalid_price' as check_name) from quality.violations"
        )
        answer = connection.execute(ANALYSES["4_revenue_at_risk"]).fetchall()

    assert answer == [
        ("INVALID_PRICE", "finance", 1, Decimal("19.90")),
        ("UNKNOWN_ORDER", "marketplace-data", 1, Decimal("19.90")),
        ("Total", None, 1, Decimal("19.90")),
    ]


def test_the_export_is_the_published_tables(published, tmp_path):
    folder = tmp_path / "it's [1] export"

    done = vouch("export", folder, "--warehouse", published.parent)

    tables = query(published, "select schema_name, table_name from duckdb_tables()")
    assert done.returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == sorted(
        f"{name}.parquet" for _, name in tables
    )
    folder = folder.rename(tmp_path / "plain")
    for schema, name in tables:
        fingerprint = "select count(*), bit_xor(hash(t)) from {} as t"
        assert one(published, fingerprint.format(f"'{folder / name}.parquet'")) == one(
            published, fingerprint.format(f"{schema}.{name}")
        )


def test_the_reports_exposure_lists_every_column_that_it_reads(demo_project, tmp_path):
    report = yaml.safe_load((ROOT / "models" / "exposures.yml").read_text())["exposures"][0]
    with connect(tmp_path / "narrow.duckdb") as connection:
        connection.execute(
            f"attach '{demo_project}/demo.duckdb' as demo (read_only); create schema marts; create schema quality; "
            "create schema quarantine; create table quarantine.findings as from demo.quarantine.findings"
        )
        for (table,) in connection.execute(
            "select table_name from duckdb_tables() where schema_name = 'quality'"
        ).fetchall():
            connection.execute(f"create table quality.{table} as from demo.quality.{table}")
        for mart, columns in report["config"]["meta"]["columns"].items():
            connection.execute(
                f"create table marts.{mart} as select {', '.join(columns)} from demo.marts.{mart}"
            )

    narrow = read_report(tmp_path / "narrow.duckdb")

    assert narrow == read_report(demo_project / "demo.duckdb")
    assert [chart.kind for chart in narrow.charts] == ["bars", "waterfall"]
    # Only a warehouse has these.
    assert [name for name, value in vars(narrow).items() if not value] == [
        "last_publication",
        "newest_event_at",
        "marts",
        "withdrawals",
    ]


def test_the_power_queries_are_those_of_the_contracts(tmp_path):
    power_bi.main(tmp_path)

    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == sorted(f"{path.stem}.pq" for path in ROOT.glob("models/marts/*/*.sql"))
    assert filecmp.cmpfiles(tmp_path, ROOT / "bi" / "power_bi", names, shallow=False)[0] == names
    assert '{"price_brl", Currency.Type}' in (tmp_path / "fct_order_items.pq").read_text()
