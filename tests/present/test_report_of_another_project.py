"""The report draws what a project declares, and shows the state that its runs have left."""

import shutil

import pytest

from consumers import HOOKS, make_consumer, write
from pages import serious_violations
from support import dbt
from vouch.core.report import Setting
from vouch.engines.duckdb import connect
from vouch.present.report.page import render
from vouch.quality.report import read_report

TEXT = "O'Neil \\ <b>\"&"
LOANS = """{{ config(materialized='table') }}
from (values
    (date '2026-09-01', 30, 10, 100, 20, 5, 115),
    (date '2026-09-02', 15, 5, 115, 0, 25, {{ var('closing', 90) }})
) as loans ("the day", good, "it's ""bad"" ", opening, lent, repaid, closing)
select *, good + "it's ""bad"" " as due"""
SHARED = {"model": "loans", "time": "the day", "period": "day"}
BARS = SHARED | {
    "title": TEXT,
    "note": TEXT,
    "kind": "bars",
    "total": "due",
    "verified": "GOOD",
    "at_risk": 'it\'s "bad" ',
}
WATERFALL = SHARED | {
    "title": "Loan book",
    "kind": "waterfall",
    "start": "opening",
    "gains": {TEXT: "lent"},
    "losses": {"Repaid": "repaid"},
    "end": "closing",
}
CHARTS = [
    BARS,
    WATERFALL,
    BARS | {"period": "year"},
    BARS | {"total": "owed"},
    BARS | {"time": "due"},
]


def declaring(charts):
    exposure = {
        "name": "board",
        "type": "application",
        "owner": {"name": "lending"},
        "depends_on": ["ref('loans')"],
        "config": {"meta": {"charts": charts}},
    }
    return {"models/exposures.yml": {"exposures": [exposure]}}


def after(project, name, *command):
    dbt(project, *command)
    shutil.copy(project / "shop.duckdb", project / f"{name}.duckdb")


def page_of(database):
    path = database.with_suffix(".html")
    path.write_text(render(read_report(database), [], Setting(str(database))))
    return path


@pytest.fixture(scope="module")
def bank(tmp_path_factory, repository):
    """With a copy of its database after each of four commands."""
    files = {
        "models/loans.sql": LOANS,
        "tests/never_negative.sql": "select * from {{ ref('loans') }} where closing < 0",
    }
    folder = tmp_path_factory.mktemp("bank")
    make_consumer(folder, repository, files | declaring(CHARTS), **HOOKS)
    after(folder, "never_tested", "run")
    after(folder, "passed", "build")
    after(folder, "rebuilt", "run")
    dbt(folder, "build", "--vars", "{closing: -1}")
    after(folder, "failed_then_rebuilt", "run")
    return folder


def test_it_draws_the_declared_charts_and_text_stays_text(visit, bank):
    page = visit(page_of(bank / "passed.duckdb"))

    assert page.inner_text("#chart-1-title") == TEXT
    assert page.locator(".readout").all_inner_texts() == [
        "02 September 2026: total 20.00, 75.00% verified, 5.00 at risk.",
        "2026: total 60.00, 75.00% verified, 15.00 at risk.",
    ]
    drawn = page.locator("#chart-2 .waterfall:visible")
    assert drawn.locator("dt").all_inner_texts() == ["Starting", TEXT, "Repaid", "Ending"]
    assert drawn.locator(".n").all_inner_texts() == ["100.00", "+20.00", "-30.00", "90.00"]
    assert page.locator("h2 b, dt b, a b").count() == 0


def test_a_chart_that_does_not_fit_its_model_says_why(visit, bank):
    page = visit(page_of(bank / "passed.duckdb"))

    assert "main.loans has no column owed." in page.inner_text("#chart-4")
    assert "with dates for `time`" in page.inner_text("#chart-5")
    assert "Yes." in page.inner_text("#verdict")


@pytest.mark.parametrize(
    ("name", "status"), [("never_tested", "Never run"), ("rebuilt", "Out of date")]
)
def test_a_check_that_has_not_run_leaves_it_incomplete(visit, bank, name, status):
    page = visit(page_of(bank / f"{name}.duckdb"))

    verdict = page.inner_text("#verdict")
    assert page.title() == "Trust report: incomplete"
    assert f"1 check: 1 {status.lower()}." in verdict
    assert "1 check has not run since its model was built. Run dbt build." in verdict
    assert "Not run: 1 check on loans." in page.inner_text("#not-checked")
    assert serious_violations(page) == []
    assert status in page.inner_text("#check-rows .status")


def test_a_failure_stands_after_a_run_without_tests(visit, bank):
    page = visit(page_of(bank / "failed_then_rebuilt.duckdb"))

    assert "No. This build was stopped." in page.inner_text("#verdict")
    assert "Failed" in page.inner_text("#check-rows .status")
    assert "DID NOT PASS" in page.inner_text("#chart-1")
    assert page.locator(".command code").all_inner_texts() == ["vouch explain never_negative"]


def test_format_1_gives_a_report_without_charts(visit, bank, tmp_path):
    with connect(shutil.copy(bank / "passed.duckdb", tmp_path)) as connection:
        for table in ("format", "latest_results", "models", "charts"):
            connection.execute(f"drop table quality.{table}")
        connection.execute("drop table quarantine.ever_quarantined")

    page = visit(page_of(tmp_path / "passed.duckdb"))

    assert "1 check: 1 passed." in page.inner_text("#verdict")
    assert page.locator(".chart").count() == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "pie"}, '`kind` is "pie", but must be one of: bars, waterfall.'),
        ({"totals": "due"}, "there is no key `totals`."),
        ({"total": None}, "`total` must be given, as text."),
        ({"counts": ["due"]}, "`counts` must map each label to a column."),
        ({"model": "lones"}, "the model lones is not in the exposure's `depends_on`."),
    ],
)
def test_a_mistake_in_a_declaration_is_named(bank, change, message):
    write(bank, declaring([WATERFALL, BARS | change]))

    done = dbt(bank, "run")

    assert done.returncode != 0
    assert f"chart 2 of the exposure board: {message}" in done.stdout
