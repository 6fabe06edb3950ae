"""No verdict depends on a patch of dbt, nor on whether dbt or vouch ran the test."""

import shutil
from dataclasses import replace

import pytest
from bridge_kit import column, run

from consumers import HOOKS, make_consumer
from support import plain_dbt, query, vouch
from vouch.core.location import Location
from vouch.dbt_bridge import patches
from vouch.engines.duckdb import connect
from vouch.workflows.test import run_tests

METHODS = {name: m for name, m in vars(patches).items() if isinstance(m, patches.Method)}
RULES = """
    {{ config(materialized='table') }}
    with sales as (from (values (1, 5), (2, -5), (3, null)) as t (id, amount))
    {{ vouch.apply_rules('sales', key='id', rules=[vouch.in_range('amount', min=0, name='positive')]) }}
"""
WAIVERS = """check_name,relation,finding_key,finding_value,waived_by,reason,expires_on
accepted,shop,7,8,Ann,Known,
"""
RECORDED = "select check_name, status, tier, observed, waived_findings from quality.latest_results"


@pytest.fixture(scope="module")
def built(tmp_path_factory, repository):
    tests = [
        "vouch.rules_hold",
        {"vouch.schema_unchanged": {"name": "steady"}},
        {"not_null": {"name": "present", "column_name": "amount", "config": {"severity": "warn"}}},
    ]
    files = {
        "models/m.sql": RULES,
        "models/_.yml": {"models": [{"name": "m", "data_tests": tests}]},
        "macros/gate.sql": "{% macro default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}"
        "{{ vouch.gated_test_sql(main_sql, fail_calc, warn_if, error_if) }}{% endmacro %}",
        "tests/accepted.sql": "select 7 as id, 8 as amount where '{{ run_started_at }}' <> '{é}\\'",
        "seeds/waivers.csv": WAIVERS,
    }
    project = make_consumer(tmp_path_factory.mktemp("recorded"), repository, files, **HOOKS)
    done = plain_dbt(project, "build")
    assert done.returncode == 0, done.stdout
    shutil.copy(project / "shop.duckdb", project / "built.duckdb")
    recorded = sorted(query(project / "shop.duckdb", RECORDED))
    # Without its history, the check that compares with earlier runs has no data again.
    with connect(project / "built.duckdb") as connection:
        connection.execute("delete from quality.measurements")
    return project, recorded


@pytest.fixture
def project(built):
    shutil.copy(built[0] / "built.duckdb", built[0] / "shop.duckdb")
    return built[0]


@pytest.mark.each_dbt
def test_every_patch_fits_the_supported_releases():
    assert [name for name, method in METHODS.items() if not method.find()] == []


@pytest.mark.parametrize(
    "change", [{"owner": "dbt.gone:Task"}, {"name": "gone"}, {"parameters": "self other"}]
)
def test_a_patch_that_does_not_fit_changes_nothing(change):
    real = patches.RUN_TESTS.find()
    with patches.replacing(replace(patches.RUN_TESTS, **change), print):
        assert patches.RUN_TESTS.find() is real
    with patches.replacing(patches.RUN_TESTS, print):
        assert patches.RUN_TESTS.find() is not real


@pytest.mark.parametrize(
    ("broken", "handed_over"),
    [
        ([], 1),
        pytest.param(["RUN_TESTS", "FIRE_EVENT"], 4, marks=pytest.mark.each_dbt),
        (["CALL", "MAKE_EVENT", "COMPILE_TEMPLATE", "PARSE_TEMPLATE", "NODE_CONTEXT"], 4),
        (["RESOLVE", "EVENT_LEVEL"], 4),
    ],
)
def test_the_results_are_the_hooks_whichever_patches_fit(
    built, project, broken, handed_over, monkeypatch, tmp_path, capfd
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for name in broken:
        monkeypatch.setitem(vars(METHODS[name]), "parameters", "self changed")

    results = run_tests(Location(project)).results

    ours = [
        (r.check_name, r.status, r.tier, r.observed, r.waived_findings)
        for r in results
        if not r.check_name.startswith("vouch_rules_hold")
    ]
    assert sorted(ours) == built[1]
    assert {status for _, status, *_ in ours} == {"fail", "waived", "no_data"}
    assert all(result.unique_id for result in results)
    assert f"Handing {handed_over} test" in capfd.readouterr().err


def test_an_older_store_gives_verdicts_and_a_newer_one_is_refused(project):
    current, _ = run(project)
    with connect(project / "shop.duckdb") as connection:
        connection.execute("drop table quality.format; drop table quality.latest_results")
    assert column(run(project)[0], "status") == column(current, "status")

    with connect(project / "shop.duckdb") as connection:
        connection.execute("update quality.format set version = 99")
    done = vouch("test", "--project-dir", project)
    assert done.returncode == 2
    assert "format version 99" in done.stderr
