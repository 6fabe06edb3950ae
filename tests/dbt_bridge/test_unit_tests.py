"""`vouch test` runs dbt's unit tests, and starts dbt only for those that do not plainly pass."""

import pytest
from bridge_kit import column, run

from consumers import make_project
from support import plain_dbt
from vouch.engines.duckdb import connect


def unit_test(name, expected, model="halves"):
    given = [{"input": "ref('amounts')", "rows": [{"amount": 2.6}]}]
    rows = [{"half": half} for half in expected]
    return {"name": name, "model": model, "given": given, "expect": {"rows": rows}}


@pytest.mark.each_dbt
def test_unit_tests_get_dbts_verdicts_and_never_a_stale_one(tmp_path):
    tests = [
        unit_test("right", [1.3]),
        unit_test("wrong", [9]),
        unit_test("twice", [1.3, 1.3]),
        unit_test("asking", [1.3], model="asks"),
    ]
    files = {
        "models/amounts.sql": "{{ config(materialized='table') }} select 1.0::double as amount",
        "models/halves.sql": "select amount / 2 as half from {{ ref('amounts') }}",
        "models/asks.sql": "select amount / {{ run_query('select 2')[0][0] if execute }} as half from {{ ref('amounts') }}",
        "models/_.yml": {"unit_tests": tests},
    }
    project = make_project(tmp_path, files)
    assert plain_dbt(project, "run").returncode == 0

    results, done = run(project)
    assert done.returncode == 1
    assert column(results, "dbt_status") == {
        "right": "pass",
        "asking": "pass",
        "wrong": "fail",
        "twice": "fail",
    }
    assert "Handing 3 test" in done.stderr
    assert results["wrong"]["relation"] == "halves"
    assert results["wrong"]["unique_id"] == "unit_test.shop.halves.wrong"
    assert "1.3" in results["wrong"]["examples"][0]

    run(project, "--select", "right")
    results, done = run(project, "--select", "right", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, list(results)) == (0, ["right"])
    assert "duckdb" in imported
    assert not imported & {"dbt", "jinja2", "yaml", "pydantic", "sqlglot"}

    # dbt casts a fixture to its input's types, so 2.6 is now 3.
    with connect(project / "shop.duckdb") as connection:
        connection.execute("alter table amounts alter amount type integer")
    assert run(project, "--select", "right")[1].returncode == 1
