"""Each negative fixture makes its check fail, on exactly the rows that it names."""

import dataclasses
from contextlib import chdir

import pytest

from support import ROOT, dbt, statuses
from vouch.analysis.fixtures import read_fixtures
from vouch.analysis.prove.injection import Injector
from vouch.analysis.prove.relations import Lineage
from vouch.core.project import Project
from vouch.dbt_bridge.compiler import compile_project
from vouch.dbt_bridge.runner import Dbt, Invocation
from vouch.engines.duckdb import connect

FIXTURES = read_fixtures(ROOT.glob("tests/fixtures/*.yml"))
SINGULAR = sorted(path.stem for path in ROOT.glob("tests/singular/*.sql"))
WARNS = ("assert_order_timestamps_logical_sequence", "assert_revenue_matches_finance_ledger")


@pytest.fixture(scope="module")
def play(demo_project, tmp_path_factory):
    invocation = Invocation(Dbt(Project(demo_project), tmp_path_factory.mktemp("output")))
    compiled = compile_project(invocation, with_models=True)
    lineage = Lineage(compiled)
    probes = {probe.name: probe for probe in lineage.probes()}
    with chdir(demo_project):
        injector = Injector(compiled, lineage, [], seed=0, sample=False)
    yield lambda fixture: injector.play(fixture, probes[fixture.check])
    injector.scratch.close()


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.check)
def test_it_fails_its_check(play, fixture):
    assert play(fixture) is None


def test_a_fixture_that_expects_other_findings_is_a_problem(play):
    assert "did not expect" in play(
        dataclasses.replace(FIXTURES[0], findings=FIXTURES[0].findings[:1])
    )


def test_dbt_itself_fails_each_singular_test_on_its_fixture(project):
    fixtures = [fixture for fixture in FIXTURES if fixture.check in SINGULAR]
    with connect(project / "demo.duckdb") as connection:
        names = "select table_name, schema_name || '.' || table_name from duckdb_tables()"
        tables = dict(connection.execute(names).fetchall())
        for table in {tables[name] for fixture in fixtures for name in fixture.given}:
            connection.execute(f"create or replace table {table} as from {table} limit 0")
        for fixture in fixtures:
            for name, given in fixture.given.items():
                given.plant(connection, tables[name])

    done = dbt(project, "test", "--select", "test_type:singular")

    assert done.returncode == 1
    assert {fixture.check for fixture in fixtures} == set(SINGULAR)
    assert {check: statuses(project)[check] for check in SINGULAR} == {
        check: "warn" if check in WARNS else "fail" for check in SINGULAR
    }
