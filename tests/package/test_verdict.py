"""The verdict is about the project's state, whichever dbt command ran last."""

import json

import pytest

from consumers import GATE, HOOKS, make_consumer, run_results, sql, write
from support import dbt, vouch

TABLE = "{{ config(materialized='table') }} "
ONE_NULL = TABLE + "select * from (values (1), (null)) as t (x)"
COUNTED = TABLE + "select * from {{ ref('numbers') }} where n < {{ env_var('ROWS', '100') }}"
NUMBERS = TABLE + "select n from generate_series(0, 999) as numbers (n)"
STEADY = {
    "vouch.stays_steady": {
        "name": "steady",
        "arguments": {"measure": "row_count", "max_change": "20%", "min_history": 1},
    }
}
on_both_engines = pytest.mark.parametrize("engine", ["duckdb", "postgres"], scope="module")


@pytest.fixture(scope="module")
def engine():
    """The other tests are about Jinja, which is the same on every engine."""
    return "duckdb"


def not_null(model, name, **config):
    test = {"not_null": {"name": name, "config": config}}
    return {"name": model, "columns": [{"name": "x", "data_tests": [test]}]}


@pytest.fixture
def consumer(tmp_path, repository, new_database):
    def make(models, schema, files=None):
        texts = {f"models/{name}.sql": text for name, text in models.items()}
        files = texts | {"models/_.yml": schema} | (files or {})
        return make_consumer(tmp_path, repository, files, database=new_database(), **HOOKS)

    return make


def verdict(project):
    return sql(project, "select verdict from quality.runs order by run_number desc")[0][0]


def latest(project, check):
    found = f"select status, tier from quality.latest_results where check_name = '{check}'"
    return sql(project, found)[0]


@on_both_engines
def test_a_failure_stands_until_its_check_runs_again(consumer):
    project = consumer(
        {"m": ONE_NULL, "other": "select 1 as x"}, {"models": [not_null("m", "filled")]}
    )
    findings = "select check_name from quarantine.findings"
    dbt(project, "build")

    for command in (["run"], ["build", "--select", "other"]):
        assert dbt(project, *command).returncode == 0
        assert verdict(project) == "stopped"
        assert sql(project, findings) == [("filled",)]
    vouch("report", "--project-dir", project)
    assert "This build was stopped" in (project / "report.html").read_text()

    write(project, {"models/m.sql": TABLE + "select 1 as x"})
    dbt(project, "build", "--select", "m")
    assert verdict(project) == "passed"
    assert sql(project, findings) == []


def test_a_check_that_has_not_run_since_its_rows_were_built_makes_it_incomplete(consumer):
    models = {"m": TABLE + "select 1 as x", "view_of_m": "select * from {{ ref('m') }}"}
    project = consumer(models, {"models": [not_null("m", "own"), not_null("view_of_m", "viewed")]})

    dbt(project, "run")
    assert verdict(project) == "incomplete"
    dbt(project, "test")
    assert verdict(project) == "passed"
    dbt(project, "build", "--select", "m")
    assert verdict(project) == "incomplete"

    selected = vouch("test", "--project-dir", project, "--select", "own", "--json")
    assert (selected.returncode, json.loads(selected.stdout)["verdict"]) == (0, "incomplete")


@on_both_engines
def test_a_retry_that_mends_a_model_leaves_the_pause(consumer):
    project = consumer(
        {"m": ONE_NULL, "broken": "select no_such_column"},
        {"models": [not_null("m", "filled", meta={"tier": "pause"})]},
        GATE,
    )
    dbt(project, "build")
    assert verdict(project) == "stopped"

    write(project, {"models/broken.sql": "select 1 as x"})
    dbt(project, "retry")

    assert verdict(project) == "paused"


@on_both_engines
def test_an_empty_run_leaves_no_history(consumer):
    project = consumer(
        {"numbers": NUMBERS, "m": COUNTED}, {"models": [{"name": "m", "data_tests": [STEADY]}]}
    )

    dbt(project, "build", "--empty")
    assert verdict(project) == "incomplete"
    dbt(project, "build")
    dbt(project, "build", env={"ROWS": "3"})

    assert latest(project, "steady")[0] == "fail"
    assert sorted(sql(project, "select observed::float8 from quality.measurements")) == [
        (3,),
        (100,),
    ]


def test_a_checks_history_does_not_wait_for_the_others(consumer):
    project = consumer(
        {"numbers": NUMBERS, "m": COUNTED, "unrelated": ONE_NULL},
        {"models": [{"name": "m", "data_tests": [STEADY]}, not_null("unrelated", "always_fails")]},
    )
    dbt(project, "build", env={"ROWS": "1000"})

    for _ in range(2):
        dbt(project, "build", env={"ROWS": "1"})
        assert latest(project, "steady")[0] == "fail"


@pytest.mark.parametrize("files", [GATE, {}], ids=["gated", "plain"])
def test_what_the_user_wrote_is_kept(consumer, files):
    source = {"name": "raw", "schema": "main", "tables": [not_null("m", "raw", severity="error")]}
    undecided = {
        "vouch.stays_steady": STEADY["vouch.stays_steady"] | {"config": {"warn_if": ">0"}},
    }
    lenient = not_null("m", "lenient", error_if=">10", meta={"tier": "pause"})
    project = consumer(
        {"m": ONE_NULL, "mart": "select * from {{ source('raw', 'm') }}"},
        {"sources": [source], "models": [lenient | {"data_tests": [undecided]}]},
        files,
    )
    dbt(project, "run", "--select", "m")

    tested = json.loads(vouch("test", "--project-dir", project, "--json").stdout)["results"]
    dbt(project, "build")

    expected = {"raw": ("fail", "stop"), "lenient": ("fail", "go"), "steady": ("no_data", "pause")}
    assert run_results(project)["mart"]["status"] == "skipped"
    assert {name: latest(project, name) for name in expected} == expected
    assert {r["check_name"]: (r["status"], r["tier"]) for r in tested} == expected


@on_both_engines
def test_the_rules_of_an_ephemeral_model_are_judged(consumer):
    rules = "{{ vouch.apply_rules(ref('numbers'), key='n', rules=[vouch.in_range('n', max=%s)]) }}"
    ephemeral = "{{ config(materialized='ephemeral') }} " + rules
    project = consumer(
        {"numbers": NUMBERS, "judged": ephemeral % 999, "m": "select * from {{ ref('judged') }}"},
        {"models": []},
    )

    assert dbt(project, "build").returncode == 0
    assert (verdict(project), latest(project, "n_in_range")) == ("passed", ("pass", "go"))

    write(project, {"models/judged.sql": ephemeral % 998})
    dbt(project, "build", "--select", "m")
    assert sql(project, "select row_key from quality.violations") == [("999",)]


def test_a_failed_unit_test_stands_until_it_passes(consumer):
    def schema(expected):
        test = {"name": "one", "model": "m", "given": [], "expect": {"rows": [{"x": expected}]}}
        return {"unit_tests": [test]}

    project = consumer({"m": "select 1 as x"}, schema(2))
    failing = "select check_name, relation, status from quality.latest_results"

    for command in ("build", "run"):
        dbt(project, command)
        assert sql(project, failing) == [("one", "m", "fail")]

    write(project, {"models/_.yml": schema(1)})
    dbt(project, "test")
    assert verdict(project) == "passed"


@on_both_engines
def test_an_amount_that_is_not_a_number_is_unknown(consumer):
    amounts = (
        "select n, x::float8 as x from (values (1, '2.5'), (2, 'NaN'), (3, 'Infinity')) as t (n, x)"
    )
    judged = """{{ vouch.apply_rules(ref('amounts'), key='n', amount='x', rules=[
        vouch.in_range('n', max=1), vouch.in_range('n', min=1, action='quarantine', name='is_low'),
    ]) }}"""
    project = consumer({"amounts": amounts, "judged": judged}, {"models": []})

    done = dbt(project, "build")

    assert done.returncode == 0, done.stdout
    totals = "select total_amount, rows_of_unknown_money from quality.totals"
    assert sql(project, totals) == [(2.5, 2)]
