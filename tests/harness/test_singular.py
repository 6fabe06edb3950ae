"""Each singular test finds exactly what its negative fixture plants."""

import json
import shutil

import pytest

from support import ROOT, dbt, statuses
from vouch.fixtures import read_fixtures
from vouch.sql import connect, rows

FIXTURES = {f.check: f for f in read_fixtures(ROOT.glob("tests/fixtures/*.yml"))}
SINGULAR = sorted(path.stem for path in ROOT.glob("tests/singular/*.sql"))
WARNS = ("assert_order_timestamps_logical_sequence", "assert_revenue_matches_finance_ledger")


def plant(connection, fixtures):
    tables = dict(
        connection.execute(
            "select table_name, table_schema || '.' || table_name from information_schema.tables"
        ).fetchall()
    )
    for table in {tables[name] for fixture in fixtures for name in fixture.given}:
        connection.execute(f"create or replace table {table} as from {table} limit 0")
    for fixture in fixtures:
        for name, given in fixture.given.items():
            given.plant(connection, tables[name])


@pytest.mark.parametrize("check", SINGULAR)
def test_it_finds_exactly_the_planted_rows(check, demo_project, tmp_path):
    nodes = json.loads((demo_project / "target" / "manifest.json").read_text())["nodes"]
    with connect(shutil.copy(demo_project / "demo.duckdb", tmp_path)) as connection:
        plant(connection, [FIXTURES[check]])
        found = rows(connection, nodes[f"test.vouch.{check}"]["compiled_code"])

    assert FIXTURES[check].findings
    assert FIXTURES[check].mismatch(found) is None


def test_dbt_fails_each_on_its_fixture(project):
    with connect(project / "demo.duckdb") as connection:
        plant(connection, [FIXTURES[check] for check in SINGULAR])

    done = dbt(project, "test", "--select", "test_type:singular")

    assert done.returncode == 1
    assert {check: statuses(project)[check] for check in SINGULAR} == dict.fromkeys(
        SINGULAR, "fail"
    ) | dict.fromkeys(WARNS, "warn")
