"""Tests that share a query get the counts that dbt gives them one by one."""

import pytest

from consumers import make_consumer, run_results, sql
from support import plain_dbt
from vouch.core.location import Location
from vouch.dbt_bridge import executor
from vouch.dbt_bridge.sharing import LARGE
from vouch.workflows.test import run_tests

TABLES = f"""
    create schema if not exists main;
    create table main.customers as
        select 'c' || n as id, 'c' || n as name from generate_series(1, {LARGE}) as numbers (n);
    insert into main.customers values ('c1', 'C1'), ('c1', 'c1'), ('C2', 'x'), (null, null), (null, null);
    create table main.orders as
        select n as id, 'c' || n % 50 as customer_id from generate_series(1, {LARGE}) as numbers (n);
    insert into main.orders values (0, null), (0, null), (0, 'c?'), (0, 'c?'), (0, 'C2');
    create table main.folded (id text collate FOLDING);
    insert into main.folded select case when n < 4 then 'A' else 'a' end from generate_series(1, {LARGE}) as numbers (n);
    analyze
"""
FOLDING = {
    "duckdb": ("nocase", "select 1"),
    "postgres": (
        "folding",
        "create collation folding (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
    ),
}
CUSTOMERS = {"to": "source('main', 'customers')", "field": "id"}


def on(name, test, column, config=None, **arguments):
    settings = {"name": name, "arguments": {"column_name": column, **arguments}}
    return {test: settings | {"config": config or {}}}


SHARED = {
    "customers": [
        on("dbt_unique", "unique", "id"),
        on("our_unique", "vouch.unique_key", "id"),
        on("our_unique_or_null", "vouch.unique_key", "id", allow_null=True),
        on("parent_pattern", "vouch.matches", "id", pattern="c[0-9]{1,9}"),
    ],
    "orders": [
        on("dbt_relationships", "relationships", "customer_id", **CUSTOMERS),
        on("our_references", "vouch.references", "customer_id", **CUSTOMERS),
        on("or_null", "vouch.references", "customer_id", allow_null=True, **CUSTOMERS),
        on("child_pattern", "vouch.matches", "customer_id", pattern="c[0-9]{1,9}", allow_null=True),
        on("accepted", "accepted_values", "customer_id", values=["c1", "c2", "{}"]),
        on("below_error", "relationships", "customer_id", {"error_if": ">500"}, **CUSTOMERS),
        on("limited", "relationships", "customer_id", {"limit": 2}, **CUSTOMERS),
    ],
}
SCANNED = {
    "orders": [
        on("dbt_not_null", "not_null", "customer_id"),
        on("our_range", "vouch.in_range", "id", min=1),
    ],
    "customers": [
        on("filtered", "not_null", "id", {"where": "name is null"}),
        on("also_filtered", "vouch.required", "name", {"where": "name is null"}),
    ],
}
ALONE = {
    "orders": [
        on("calculated", "unique", "customer_id", {"fail_calc": "sum(n_records)"}),
        on("tolerant", "vouch.references", "customer_id", tolerance=500, **CUSTOMERS),
        on("of_numbers", "unique", "id"),
    ],
    "folded": [
        on("in_any_case", "vouch.matches", "id", pattern="(?i)a"),
        on("in_one_case", "vouch.matches", "id", pattern="a"),
    ],
}
BROKEN = {
    "customers": [on("no_such_key", "vouch.matches", "id", pattern="c.*", key="missing")],
    "orders": [on("no_such_column", "not_null", "missing")],
}


def names(tests):
    return {s["name"] for listed in tests.values() for test in listed for s in test.values()}


@pytest.fixture(scope="module")
def project(tmp_path_factory, repository, engine, new_database):
    tables = [
        {
            "name": table,
            "data_tests": [
                t for tests in (SHARED, SCANNED, ALONE, BROKEN) for t in tests.get(table, [])
            ],
        }
        for table in ("customers", "orders", "folded")
    ]
    files = {"models/_.yml": {"sources": [{"name": "main", "tables": tables}]}}
    folder = make_consumer(
        tmp_path_factory.mktemp("sharing"), repository, files, database=new_database()
    )
    collation, creating = FOLDING[engine]
    sql(folder, f"{creating}; {TABLES.replace('FOLDING', collation)}")
    plain_dbt(folder, "test")
    return folder


def run(project, monkeypatch, exclude=None):
    """Each test's status and count, and the tests that a shared query settled."""
    real, settled = executor._run_shared, set()

    def noting(*arguments):
        results = real(*arguments)
        settled.update(id.split(".")[2] for id in results)
        return results

    monkeypatch.setattr(executor, "_run_shared", noting)
    results = run_tests(Location(project, exclude=exclude)).results
    return {r.check_name: (r.dbt_status, r.observed) for r in results}, settled


def in_dbt(project):
    return {name: (r["status"], r["failures"]) for name, r in run_results(project).items()}


def test_shared_counts_are_dbts(project, engine, monkeypatch):
    ours, settled = run(project, monkeypatch, exclude=sorted(names(BROKEN)))

    assert ours == {name: r for name, r in in_dbt(project).items() if name not in names(BROKEN)}
    assert ours["our_references"] == ("fail", 404)
    assert ours["below_error"] == ("warn", 402)
    assert settled == names(SHARED) | (names(SCANNED) if engine == "postgres" else set())


def test_a_test_with_a_mistake_errors_and_the_others_keep_their_counts(project, monkeypatch):
    ours, _ = run(project, monkeypatch)

    assert ours == in_dbt(project)
    assert {ours[name][0] for name in names(BROKEN)} == {"error"}
