"""What the commands read from the quality tables is the same on DuckDB and on PostgreSQL."""

import json
from dataclasses import replace

import pytest

from consumers import GATE, HOOKS, make_consumer
from support import dbt, vouch
from vouch.quality.outcome import read_outcome
from vouch.quality.report import read_report

SALES = """
    {{ config(materialized='table') }}
    with sales as (
        select id, sold_on, cast(amount as decimal(12, 2)) as amount, channel, amount > 0 as "Is 100%"
        from (values
            (1, date '2026-08-30', 5, 'web'), (2, date '2026-09-01', -5, 'Fax'),
            (3, date '2026-09-02', null, 'fax'), (4, date '2026-09-02', 7, '_pigeon')
        ) as t (id, sold_on, amount, channel)
    )
    {{ vouch.apply_rules('sales', key='id', amount='amount', rules=[vouch.in_range('amount', min=0, name='positive')]) }}
"""
TESTS = [
    "vouch.rules_hold",
    {"vouch.in_set": {"name": "known", "arguments": {"column_name": "channel", "values": ["web"]}}},
    {"vouch.row_count": {"name": "enough", "arguments": {"min": 1}}},
    {
        "vouch.fresh": {
            "name": "recent",
            "arguments": {"column_name": "sold_on", "within_minutes": 60},
        }
    },
]
BARS = {
    "title": "Sales",
    "kind": "bars",
    "model": "fct_sales",
    "time": "sold_on",
    **dict.fromkeys(["total", "verified", "at_risk"], "AMOUNT"),
    "counts": {"Paid": "is 100%"},
    "reasons": {"model": "fct_sales", "time": "sold_on", "amount": "amount"},
}
FALL = {"title": "Book", "kind": "waterfall", "model": "fct_sales", "time": "sold_on"}
CHARTS = [BARS, FALL | {"start": "amount", "end": "id"}, BARS | {"total": "channel"}]
EXPOSURE = {
    "name": "board",
    "type": "application",
    "owner": {"name": "sales"},
    "depends_on": ["ref('fct_sales')"],
    "config": {"meta": {"charts": CHARTS}},
}
FILES = GATE | {
    "models/fct_sales.sql": SALES,
    "models/_.yml": {
        "models": [{"name": "fct_sales", "data_tests": TESTS}],
        "exposures": [EXPOSURE],
    },
    "tests/accepted.sql": "select 7 as id, 8 as amount",
    "seeds/waivers.csv": "check_name,relation,finding_key,finding_value,waived_by,reason,expires_on\n"
    "accepted,shop,7,8,Ann,Known,2030-01-01\n",
}


@pytest.fixture(scope="module")
def database(postgres):
    return postgres.database()


@pytest.fixture(scope="module")
def projects(tmp_path_factory, repository, database):
    folders = [tmp_path_factory.mktemp(engine) for engine in ("duckdb", "postgres")]
    for folder, place in zip(folders, (None, database), strict=True):
        make_consumer(folder, repository, FILES, database=place, **HOOKS)
        assert "ERROR=2 " in dbt(folder, "build").stdout
    return folders


def test_the_outcome_and_the_report_are_the_same(projects, database):
    places = projects[0] / "shop.duckdb", database.server

    outcomes = [replace(read_outcome(place), run_id="") for place in places]
    reports = [read_report(place) for place in places]

    assert vars(outcomes[0]) == vars(outcomes[1])
    assert vars(reports[0]) == vars(reports[1])
    assert [type(chart).__name__ for chart in reports[1].charts] == [
        "Bars",
        "Waterfall",
        "BrokenChart",
    ]
    assert sum(group.rows for group in reports[1].flagged) == 2
    assert len(reports[1].waivers) == 1


def test_the_commands_work_without_dbt_once_compiled_and_keep_the_password(projects, database):
    def results(project):
        first, second = (vouch("test", "--json", cwd=project) for _ in range(2))
        assert (first.returncode, first.stderr, second.stderr) == (1, "Compiling\n", "")
        fields = ("check_name", "status", "tier", "observed")
        return [[result[f] for f in fields] for result in json.loads(second.stdout)["results"]]

    assert results(projects[0]) == results(projects[1])

    said = [vouch(command, "--json", cwd=projects[1]) for command in ("report", "coverage")]
    assert [done.returncode for done in said] == [0, 1]
    page = (projects[1] / "report.html").read_text()
    assert "Sales" in page
    assert database.server.password not in page + str(said)
