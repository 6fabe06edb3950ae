"""`vouch build --target spark` gives what DuckDB gives, behind the same gate."""

import json
import re
import shutil
import subprocess
import sys
from datetime import timedelta

import pytest

from business import TODAY, morning, opportunities, save
from support import (
    MARTS,
    SMALL_SPARK,
    build,
    copy_project,
    demo_delivery,
    edit,
    fingerprints,
    query,
    vouch,
)

pytestmark = pytest.mark.spark

ANALYST = """
import sys
from pyspark.sql import SparkSession
print(*SparkSession.builder.enableHiveSupport().getOrCreate().sql(sys.argv[1]).first())
"""
QUALITY = (
    "from quality.ledger",
    "from quality.totals",
    "from quality.violations",
    "from quality.checks",
    "from quality.waivers",
    "select * exclude (run_id) from quality.runs",
    "select * exclude (run_id) from quality.results",
    "from quarantine.records",
    "from quarantine.released",
)


def configure(monkeypatch, folder, master, **settings):
    lines = (f"{name} {value}\n" for name, value in (SMALL_SPARK | settings).items())
    (folder / "spark-defaults.conf").write_text("".join(lines))
    monkeypatch.setenv("SPARK_CONF_DIR", str(folder))
    monkeypatch.setenv("VOUCH_SPARK_MASTER", master)


def as_analyst(warehouse, sql):
    command = [sys.executable, "-c", ANALYST, sql]
    return subprocess.run(
        command, cwd=warehouse / "spark", capture_output=True, text=True, check=True
    ).stdout.split()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo on both engines. Spark's is on two executors, each a process of its own."""
    folder = tmp_path_factory.mktemp("spark")
    log = {"enabled": True, "dir": folder, "compress": False, "rolling.enabled": False}
    with pytest.MonkeyPatch.context() as monkeypatch:
        events = {f"spark.eventLog.{name}": value for name, value in log.items()}
        configure(monkeypatch, folder, "local-cluster[2,1,1024]", **events)
        build(folder / "spark", "--demo", "--target", "spark")
    build(folder / "duckdb", "--demo")
    return folder


def test_two_executors_did_the_work(demo):
    (log,) = demo.glob("app-*")

    workers = re.findall(r'"SparkListenerTaskEnd".*?"Executor ID":"(\w+)"', log.read_text())

    assert set(workers) == {"0", "1"}


def test_every_mart_has_the_same_types_and_rows(demo):
    spark, duckdb = (demo / engine / "published.duckdb" for engine in ("spark", "duckdb"))

    assert query(spark, MARTS) == query(duckdb, MARTS)
    for (mart,) in query(duckdb, MARTS):
        for sql in (
            f"select column_name, column_type from (describe marts.{mart})",
            f"from marts.{mart} order by all",
            "select column_name, comment from duckdb_columns() "
            f"where (schema_name, table_name) = ('marts', '{mart}') and comment <> ''",
        ):
            assert query(spark, sql) == query(duckdb, sql), mart


def test_analysts_on_spark_see_the_descriptions(demo):
    words = as_analyst(demo / "spark", "describe vouch_demo_marts.fct_orders")

    assert " ".join(words) == "order_id string Olist's id for the order."


@pytest.mark.parametrize("sql", QUALITY)
def test_the_ledger_the_verdicts_and_the_quarantine_are_the_same(demo, sql):
    spark, duckdb = (
        query(demo / engine / "work.duckdb", f"{sql} order by all")
        for engine in ("spark", "duckdb")
    )

    assert spark == duckdb


def test_the_export_and_the_report_are_the_same(demo, tmp_path):
    where = ("--warehouse", demo / "spark", "--target", "spark")

    exported = json.loads(vouch("export", tmp_path, *where, "--json").stdout)

    assert {"fct_orders", "ledger"} <= set(exported["tables"])
    assert query(None, f"from '{tmp_path}/fct_orders.parquet' order by all") == query(
        demo / "duckdb/published.duckdb", "from marts.fct_orders order by all"
    )
    assert vouch("report", *where).returncode == 0
    assert "136,389.30" in (demo / "spark/report.html").read_text()


def test_no_layer_is_open_to_others(demo):
    layers = list((demo / "spark/spark/000001").glob("*/"))

    assert len(layers) > 5
    assert not any(path.stat().st_mode & 0o077 for path in layers)


def test_the_comparison_finds_the_same_on_a_delta(tmp_path, monkeypatch):
    configure(monkeypatch, tmp_path, "local[2]")
    first = save({"opportunities": opportunities(TODAY - timedelta(1))}, tmp_path / "first")
    build(tmp_path / "duckdb", "--data", first, as_of=morning(TODAY))
    shutil.copytree(tmp_path / "duckdb", tmp_path / "spark", symlinks=True)
    rows = opportunities(TODAY)
    changed = [row | {"amount": row["amount"] * 100, "type": "Pilot"} for row in rows[-25:]]
    changed += [row | {"sf_id": "", "acv": 1} for row in rows[:300]]
    delta = save({"opportunities": changed}, tmp_path / "delta")

    for engine, target in (("duckdb", "dev"), ("spark", "spark")):
        arguments = ("--delta", "--data", delta, "--target", target)
        build(tmp_path / engine, *arguments, as_of=morning(TODAY), exits=3)

    sql = "select check_name, finding_value, tier from quarantine.findings where check_name like 'fct%' and status = 'fail' order by all"
    found = query(tmp_path / "duckdb/work.duckdb", sql)
    assert {check.removeprefix("fct_closed_won_") for check, *_ in found} == {
        "values_kept",
        "new_rows_alike",
        "closed_months_kept",
    }
    assert query(tmp_path / "spark/work.duckdb", sql) == found


def test_analysts_keep_what_passed_when_a_contract_breaks(tmp_path, monkeypatch):
    configure(monkeypatch, tmp_path, "local[2]")
    warehouse, project = tmp_path / "warehouse", copy_project(tmp_path / "project")
    data = demo_delivery("crm", tmp_path / "data")
    on_spark = ("--data", data, "--target", "spark", "--project-dir", project)
    build(warehouse, *on_spark)
    published = fingerprints(warehouse / "published.duckdb")
    edit(data / "opportunities.csv", "Closed Lost", "Closed Won")
    edit(
        project / "models/marts/crm/fct_closed_won.sql",
        "{{ vouch.now() }} as _dbt",
        "case when has_invalid_amount then {{ vouch.now() }} end as _dbt",
    )

    results = build(warehouse, *on_spark, exits=1)

    assert "breaks its contract" in results["fct_closed_won_builds"]["examples"][0]
    assert fingerprints(warehouse / "published.duckdb") == published
    assert query(
        warehouse / "history.duckdb", "select verdict from quality.runs order by run_number"
    ) == [("passed",), ("stopped",)]
    assert as_analyst(
        warehouse,
        "select count(*), (select count(*) from vouch_quality.runs) from vouch_marts.fct_closed_won",
    ) == ["60", "1"]


def test_a_path_that_spark_would_read_as_a_pattern_is_refused(tmp_path):
    done = vouch("build", "--demo", "--target", "spark", "--warehouse", tmp_path / "a[1]")

    assert done.returncode == 2
    assert "'['" in done.stderr
