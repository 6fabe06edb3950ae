"""The same cases on Spark, in a session whose time zone is not UTC."""

import pytest
from case_project import CASES as ALL_CASES
from case_project import SET_UP, case_source, creating_tables, earlier_tables, label

from consumers import HOOKS, make_consumer
from support import SMALL_SPARK
from vouch.core.project import Project
from vouch.dbt_bridge.runner import Dbt
from vouch.dbt_bridge.worker import standing_by
from vouch.engines.duckdb import connect, rows

pytestmark = pytest.mark.spark

CASES = {
    n: case for n, case in ALL_CASES.items() if "spark" not in case.settings.get("lacking", ())
}
OUTPUT = {
    "type": "spark",
    "method": "session",
    "host": "unused",
    "schema": "main",
    "threads": 2,
    "server_side_parameters": SMALL_SPARK
    | {"spark.master": "local[2]", "spark.sql.session.timeZone": "Pacific/Auckland"},
}


def source(name, case):
    entry = case_source(name, case)
    if entry["config"]["loaded_at_field"]:
        entry["config"]["loaded_at_field"] = "`at`"
    tables = [table | {"identifier": f"{name}_{table['name']}"} for table in entry["tables"]]
    return entry | {"schema": "global_temp", "tables": tables}


def views(folder, tables_by_case):
    with connect() as connection:
        connection.execute(SET_UP["duckdb"])
        connection.execute(creating_tables(tables_by_case))
        for name, tables in tables_by_case.items():
            for table in tables:
                path = folder / f"{name}_{table}.parquet"
                connection.execute(f"copy {name}.{table} to '{path}'")
                yield f"create or replace global temp view {path.stem} using parquet options (path '{path}')"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory, repository):
    """What the hook recorded of the last run: its results and its findings."""
    files = {
        "models/sources.yml": {"sources": [source(name, case) for name, case in CASES.items()]},
        "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": OUTPUT}}},
    }
    folder = make_consumer(tmp_path_factory.mktemp("spark"), repository, files, **HOOKS)
    with standing_by(
        Dbt(Project(folder), folder, folder=folder), (), folder / "spark.log"
    ) as worker:
        for tables in [*earlier_tables(CASES), {name: c.given for name, c in CASES.items()}]:
            worker.execute(list(views(folder, tables)))
            worker.build([f"--select=source:{name}" for name in tables], {})

    def read(table):
        return f"'{folder}/spark-warehouse/{table}/*.parquet'"

    with connect() as connection:
        last_run = f"select max_by(run_id, run_number) from {read('quality.db/runs')}"
        results = rows(connection, f"from {read('quality.db/results')} where run_id = ({last_run})")
        findings = rows(connection, f"from {read('quarantine.db/findings')} where status <> 'pass'")
    return {result["check_name"]: result["status"] for result in results}, findings


@pytest.mark.parametrize("name", CASES, ids=label)
def test_the_verdict_and_the_failing_keys(recorded, name):
    statuses, findings = recorded
    case, found = CASES[name], [f for f in findings if f["check_name"] == name]
    expected = {finding.get("status", "fail") for finding in case.findings} or {"pass"}

    if case.settings.get("dbt") == "error":
        assert statuses[name] == "error"
    else:
        assert {statuses[name]} == expected, found
        assert len(found) == len(case.findings), found
        keys = [str(finding["row_key"]) for finding in case.findings if "row_key" in finding]
        assert not keys or sorted(finding["finding_key"] for finding in found) == sorted(keys)
