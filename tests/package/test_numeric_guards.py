"""PostgreSQL's numeric holds NaN, and infinity too unless it has a precision. Neither passes."""

from consumers import make_consumer, run_results
from support import dbt

ROWS = """
    create schema main;
    create table main.amounts (low numeric(12, 2), high numeric(12, 2), unbounded numeric);
    insert into main.amounts values
        (1, 2, 1), ('NaN', 2, 1), (1, 'NaN', 1), ('NaN', 'NaN', 1), (null, 2, 1), (1, 2, '-Infinity')
"""
FAILURES = {
    "low <= high": 4,
    "high >= low": 4,
    "low <= low": 3,
    "low < 100": 3,
    "low > 0": 3,
    "unbounded <= high": 3,
}


def test_a_plain_comparison_lets_neither_through(tmp_path, repository, postgres):
    database = postgres.database()
    database.query(ROWS)
    tests = [
        {"vouch.holds": {"name": f"case_{n}", "arguments": {"expression": expression}}}
        for n, expression in enumerate(FAILURES)
    ]
    sources = [{"name": "main", "tables": [{"name": "amounts", "data_tests": tests}]}]
    project = make_consumer(
        tmp_path, repository, {"models/_.yml": {"sources": sources}}, database=database
    )

    dbt(project, "test")

    results = run_results(project)
    assert {e: results[f"case_{n}"]["failures"] for n, e in enumerate(FAILURES)} == FAILURES
