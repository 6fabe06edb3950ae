"""What a released version stored opens whole. The old files are made by that version's own code."""

import io
import json
import shutil
import subprocess
import tarfile

import pytest

from consumers import GATE, HOOKS, make_project, write
from support import (
    DEMO_TIME,
    ROOT,
    build,
    dbt,
    fingerprints,
    query,
    run,
    status,
    vouch,
    withdraw,
    write_rows,
)
from vouch.core.warehouse import FORMAT_VERSION
from vouch.dbt_bridge.macros import Macros
from vouch.engines.duckdb import connect

FORMAT_1 = "031bde4"
RESULTS = "select run_id, check_name, relation, tier, status, observed, waived_findings from quality.results"
SWING = "closed_won_monthly_swing"


@pytest.fixture(scope="module")
def released(once):
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", FORMAT_1], capture_output=True, check=False
    )
    if archive.returncode:
        pytest.skip(f"this clone lacks the commit {FORMAT_1}; run `git fetch --unshallow`")

    def fill(folder):
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")

    return once("released", fill)


def deliver(folder, *amounts):
    rows = [
        {"opportunity_id": n, "stage": "Closed Won", "close_date": f"2026-0{n}-01", "amount": a}
        for n, a in enumerate(amounts, start=1)
    ]
    write_rows(folder / "opportunities.csv", rows)
    return folder


@pytest.fixture(scope="module")
def old_warehouse(released, tmp_path_factory):
    """A held delivery, its waiver, its publication, and a second delivery that is held."""
    folder = tmp_path_factory.mktemp("old")

    def old_vouch(*arguments):
        command = ["-m", "vouch", *arguments, "--as-of", DEMO_TIME]
        return run("python", *command, cwd=folder, env={"PYTHONPATH": str(released / "scripts")})

    codes = [
        old_vouch("build", "--data", deliver(folder / "first", 100, 200)).returncode,
        old_vouch("waive", SWING, "--by", "finance", "--reason", "growth").returncode,
        old_vouch("build").returncode,
        old_vouch("build", "--data", deliver(folder / "second", 100, 200, 300)).returncode,
    ]
    assert codes == [3, 0, 0, 3]
    assert json.loads((folder / "warehouse/warehouse.json").read_text())["format_version"] == 1
    shutil.copytree(folder / "warehouse", folder / "untouched")
    return folder


def test_the_command_and_the_package_write_the_same_format():
    assert len(Macros()._migrations()) == FORMAT_VERSION


def test_a_warehouse_opens_whole_and_goes_on(old_warehouse):
    warehouse, before = old_warehouse / "warehouse", old_warehouse / "untouched"
    where = ("--warehouse", warehouse, "--as-of", DEMO_TIME)

    assert vouch("report", *where).returncode == 0
    assert "This build is paused" in (warehouse / "report.html").read_text()
    assert vouch("export", old_warehouse / "export", *where).returncode == 0
    assert "Run `vouch build` first" in vouch("test", *where).stderr
    assert vouch("waive", SWING, "--by", "finance", "--reason", "more", *where).returncode == 0
    results = build(warehouse, "--data", old_warehouse / "second")

    assert (results[SWING]["status"], results[SWING]["waived_findings"]) == ("waived", 2)
    assert [path.name for path in sorted(warehouse.glob("raw/0*"))] == ["000001", "000002"]
    published = warehouse / "published.duckdb"
    assert fingerprints(published) == fingerprints(before / "work.duckdb")
    assert set(query(before / "history.duckdb", RESULTS)) < set(query(published, RESULTS))
    assert query(published, "select list(verdict order by run_number) from quality.runs") == [
        (["paused", "passed", "paused", "passed"],)
    ]
    assert query(published, "from quality.format") == [(FORMAT_VERSION,)]
    assert json.loads((warehouse / "warehouse.json").read_text())["format_version"] == 2


def test_a_warehouse_takes_a_withdrawal_and_a_delta(old_warehouse, tmp_path):
    warehouse = shutil.copytree(old_warehouse / "untouched", tmp_path / "warehouse")
    assert [d["state"] for d in status(warehouse)["deliveries"]] == ["published", "held"]
    row = {"opportunity_id": 3, "stage": "Closed Won", "close_date": "2026-03-01", "amount": 210}
    write_rows(tmp_path / "delta/opportunities.csv", [row])

    withdraw(warehouse, 2)
    results = build(warehouse, "--delta", "--data", tmp_path / "delta")

    assert results["fct_closed_won_rows_kept"]["status"] == "pass"
    assert query(
        warehouse / "published.duckdb", "select sum(amount) from marts.fct_closed_won"
    ) == [(510,)]


def install(project, package):
    shutil.rmtree(project / "dbt_packages", ignore_errors=True)
    write(project, {"packages.yml": {"packages": [{"local": str(package / "macros" / "vouch")}]}})
    assert dbt(project, "deps", "--upgrade").returncode == 0


def test_a_consumers_history_opens_whole_and_a_newer_one_is_refused(released, tmp_path):
    steady = {"name": "steady", "arguments": {"measure": "row_count", "min_history": 1}}
    files = {
        "models/m.sql": "select * from range({{ env_var('ROWS') }})",
        "models/_.yml": {"models": [{"name": "m", "data_tests": [{"vouch.stays_steady": steady}]}]},
    }
    project, database = make_project(tmp_path, files | GATE, **HOOKS), tmp_path / "shop.duckdb"
    install(project, released)
    assert dbt(project, "build", env={"ROWS": "100"}).returncode == 0
    before = query(database, RESULTS)
    with connect(database) as connection:
        connection.execute(
            "create or replace table quality.results as "
            "select 'ours' as note, action, * exclude (action) from quality.results"
        )

    install(project, ROOT)
    dbt(project, "build", env={"ROWS": "3"})

    assert before[0] in query(database, RESULTS)
    assert query(database, "select status, observed from quality.latest_results") == [("fail", 3)]

    with connect(database) as connection:
        connection.execute("update quality.format set version = 99")
    built = dbt(project, "build", env={"ROWS": "3"})
    reported = vouch("report", "--project-dir", project, env={"ROWS": "3"})
    assert (built.returncode, reported.returncode) == (2, 2)
    assert "format version 99" in built.stdout
    assert "format version 99" in reported.stderr
    assert len(query(database, "from quality.runs")) == 2
