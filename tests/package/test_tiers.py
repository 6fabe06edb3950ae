"""Tiers, probation and waivers on dbt's own tests, in a project that opts in to the gate."""

import pytest

from consumers import GATE, HOOKS, make_consumer, run_results, sql
from support import dbt

# The config of a not_null test on two NULLs, dbt's status, and the tier recorded.
TIERS = {
    "plain": ({}, "fail", "stop"),
    "by_basis": ({"meta": {"basis": "production"}}, "warn", "pause"),
    "by_human": ({"meta": {"basis": "human"}}, "warn", "go"),
    "by_tier": ({"meta": {"basis": "temporal", "tier": "stop"}}, "fail", "stop"),
    "by_severity": ({"severity": "warn"}, "warn", "go"),
    "below_threshold": ({"error_if": ">2", "meta": {"tier": "pause"}}, "warn", "go"),
    "on_probation": ({"meta": {"probation": True}}, "warn", "go"),
    "waived_once": ({}, "fail", "stop"),
}
TOOTHLESS = {
    "low_limit": {"limit": 5, "error_if": ">5"},
    "ignored_threshold": {"severity": "warn", "error_if": ">5"},
}
WAIVERS = """check_name,relation,finding_key,finding_value,waived_by,reason,waived_on,expires_on
waived_once,m,NULL,,data,one NULL is known,2026-09-01,
waived_twice,m,NULL, (2 times),data,both are known,2026-09-01,
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory, repository, new_database):
    configs = {name: case[0] for name, case in TIERS.items()} | TOOTHLESS | {"waived_twice": {}}
    tests = [{"not_null": {"name": name, "config": config}} for name, config in configs.items()]
    quiet = {"not_null": {"name": "quiet", "config": {"meta": {"probation": True}}}}
    source = {
        "name": "raw",
        "schema": "main",
        "tables": [
            {
                "name": "m",
                "columns": [{"name": "x", "data_tests": [{"not_null": {"name": "on_raw"}}]}],
            }
        ],
    }
    model = {
        "name": "m",
        "columns": [{"name": "x", "data_tests": tests}, {"name": "id", "data_tests": [quiet]}],
    }
    files = {
        **GATE,
        "seeds/waivers.csv": WAIVERS,
        "models/m.sql": "select * from (values (1, null), (2, null), (3, 'a')) as t (id, x)",
        "models/_.yml": {"models": [model], "sources": [source]},
    }
    folder = make_consumer(
        tmp_path_factory.mktemp("tiers"), repository, files, database=new_database(), **HOOKS
    )
    dbt(folder, "run")
    for _ in range(2):
        dbt(folder, "test", "--vars", "vouch_probation_runs: 2")
    return folder, run_results(folder)


def recorded(project, name):
    return sql(
        project, f"select distinct status, tier from quality.results where check_name = '{name}'"
    )


@pytest.mark.parametrize("name", TIERS)
def test_only_a_stop_fails_dbt(built, name):
    project, results = built

    assert results[name]["status"] == TIERS[name][1]
    assert recorded(project, name) == [("fail", TIERS[name][2])]


def test_raw_only_warns(built):
    assert built[1]["on_raw"]["status"] == "warn"


def test_a_waived_stop_passes_dbt_and_is_not_recorded_as_a_pass(built):
    assert built[1]["waived_twice"]["status"] == "pass"
    assert recorded(built[0], "waived_twice") == [("waived", "stop")]


def test_identical_findings_are_recorded_as_a_waiver_must_name_them(built):
    found = """select distinct check_name, finding_key, finding_value from quarantine.findings
        where check_name in ('plain', 'waived_twice') order by 1"""

    assert sql(built[0], found) == [
        ("plain", "NULL", " (2 times)"),
        ("waived_twice", "NULL", " (2 times)"),
    ]


@pytest.mark.parametrize("name", TOOTHLESS)
def test_a_config_that_disarms_a_test_is_refused(built, name):
    assert built[1][name]["status"] == "error"
    assert "Compilation Error" in built[1][name]["message"]


def test_a_quiet_check_on_probation_is_ready_for_promotion(built):
    ready = "select check_name, is_ready_for_promotion from quality.checks where is_on_probation order by 1"

    assert sql(built[0], ready) == [("on_probation", False), ("quiet", True)]
