"""Tests that dbt runs itself stand beside the others: one set of hooks, and the same verdicts."""

import pytest
from bridge_kit import change_profile, column, run

from consumers import make_project
from support import query
from vouch.engines.duckdb import connect

ASKS = "{{ run_query('select 1')[0][0] if execute }}"


@pytest.mark.each_dbt
def test_hooks_run_once_for_all_tests_and_names_are_not_selectors(tmp_path):
    hooks = {
        "on-run-start": [
            "insert into starts values (1)",
            "attach ':memory:' as lent; create table lent.rows as select 1 as id",
        ],
        "on-run-end": "insert into starts values (2)",
    }
    odd_names = ["rows_2+", "@b,c", "x[1]*"]
    files = {f"tests/{name}.sql": f"from lent.rows where id = {ASKS}" for name in odd_names}
    files["tests/direct.sql"] = "from lent.rows"
    project = make_project(tmp_path, files, **hooks)
    with connect(project / "shop.duckdb") as connection:
        connection.execute("create table starts (n integer)")

    results, done = run(project)

    assert column(results, "dbt_status") == dict.fromkeys([*odd_names, "direct"], "fail")
    assert "Handing 3 test" in done.stderr
    assert query(project / "shop.duckdb", "from starts") == [(1,)]


def test_a_profile_may_attach_memory_and_have_no_file_of_its_own_yet(tmp_path):
    source = {"name": "shop", "database": "lake", "schema": "main", "tables": [{"name": "sales"}]}
    sales = "{{ source('shop', 'sales') }}"
    files = {
        "models/_.yml": {"sources": [source]},
        "tests/fails.sql": f"from {sales}",
        "tests/passes.sql": f"from {sales} where id = 2",
        "tests/asks.sql": f"from {sales} where id = {ASKS}",
    }
    project = make_project(tmp_path, files)
    change_profile(project, attach=[{"path": "lake.duckdb"}, {"path": ":memory:", "alias": "pad"}])
    with connect(project / "lake.duckdb") as connection:
        connection.execute("create table sales as select 1 as id")

    results, done = run(project)

    assert column(results, "dbt_status") == {"fails": "fail", "passes": "pass", "asks": "fail"}
    assert "Handing 1 test" in done.stderr
