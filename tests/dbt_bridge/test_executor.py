"""`vouch test` gives dbt's verdicts on a project that has never seen vouch, and never a stale one."""

import json
import os
import shutil

import pytest
from bridge_kit import change_profile, run

from consumers import make_project, run_results, write
from support import build, demo_delivery, edit, plain_dbt, vouch
from vouch.engines.duckdb import connect

CONFIGS = {
    "plain": {},
    "warns": {"severity": "warn"},
    "below_error": {"error_if": ">2"},
    "below_both": {"error_if": ">3", "warn_if": ">2"},
    "error_if_ignored": {"severity": "warn", "error_if": ">0", "warn_if": ">5"},
    "filtered": {"where": "id = 3"},
    "limited": {"limit": 1, "error_if": ">1"},
    "calculated": {"fail_calc": "count(*) * 10", "error_if": ">15"},
    "null_calculation": {"fail_calc": "max(null::int)"},
    "stored": {"store_failures": True},
}
STEADY = {
    "attached": "select * from other.extra where id = 7",
    "by_setting": "select 1 where current_setting('TimeZone') = 'Pacific/Auckland'",
    "by_hook": "select 1 where twice(2) = 4",
    "through_ephemeral": "select * from {{ ref('inline') }} where x is null",
    "by_variable": "select 1 where {{ var('fail', 'false') }} or {{ env_var('FAIL', 'false') }}",
    "by_macro": "select 1 where {{ verdict() }}",
    "stored_cast": "{{ config(store_failures=true, severity='warn') }} select cast(x as integer) as n from {{ ref('m') }}",
    "by_columns": "select 1 where {{ adapter.get_columns_in_relation(ref('m')) | length }} > 1",
    "broken": "select no_such_column from {{ ref('m') }}",
}
UNSTEADY = {
    "by_query": "select 1 where {{ run_query('select count(*) from other.extra')[0][0] if execute }} > 1",
    "by_clock": "{% set clock = modules.datetime.datetime %}select 1 where {{ clock.now().year }} < 2000",
    "by_run": "select 1 where '{{ run_started_at }}' < '2000'",
    "uncompilable": "{% if execute %}{{ exceptions.raise_compiler_error('No.') }}{% endif %}",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    tests = [{"not_null": {"name": name, "config": config}} for name, config in CONFIGS.items()]
    files = {
        "models/m.sql": "{{ config(materialized='table') }} from (values (1, null), (2, null), (3, 'a')) as t (id, x)",
        "models/inline.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('m') }}",
        "models/_.yml": {
            "models": [{"name": "m", "columns": [{"name": "x", "data_tests": tests}]}]
        },
        "macros/verdict.sql": "{% macro verdict() %}1 = 0{% endmacro %}",
    }
    files |= {f"tests/{name}.sql": sql for name, sql in STEADY.items()}
    files |= {f"tests/unsteady/{name}.sql": sql for name, sql in UNSTEADY.items()}
    folder = make_project(
        tmp_path_factory.mktemp("foreign"),
        files,
        **{"on-run-start": "create or replace macro twice(n) as 2 * n"},
    )
    change_profile(folder, path="shop.duckdb", attach=[{"path": "other.duckdb"}])
    with connect(folder / "other.duckdb") as connection:
        connection.execute("create table extra as select 7 as id")
    assert plain_dbt(folder, "run").returncode == 0
    return folder


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "project")


def test_every_verdict_and_count_is_dbts(project):
    ours, done = run(project)
    plain_dbt(project, "test")

    theirs = {
        name: r for name, r in run_results(project).items() if r["unique_id"].startswith("test.")
    }
    assert done.returncode == 1
    assert {name: (r["unique_id"], r["dbt_status"], r["observed"]) for name, r in ours.items()} == {
        name: (result["unique_id"], result["status"], result["failures"])
        for name, result in theirs.items()
    }
    assert {result["dbt_status"] for result in ours.values()} == {"pass", "warn", "fail", "error"}
    assert ours["stored_cast"]["dbt_status"] == "error"
    assert f"Handing {len(UNSTEADY)} tests to dbt" in done.stderr


def test_a_query_made_while_compiling_is_made_again(project):
    assert run(project, "--select", "by_query")[0]["by_query"]["status"] == "pass"
    with connect(project / "other.duckdb") as connection:
        connection.execute("insert into extra values (8)")

    assert run(project, "--select", "by_query")[0]["by_query"]["status"] == "fail"


def test_it_compiles_again_only_when_something_it_read_has_changed(project):
    def failing(*arguments, **env):
        results, done = run(
            project, "-s", "by_variable", "by_macro", "filtered", *arguments, env=env
        )
        return {
            name for name, r in results.items() if r["status"] == "fail"
        }, "Compiling" in done.stderr

    assert failing() == (set(), True)
    with connect(project / "shop.duckdb") as connection:
        connection.execute("update m set x = null")
    assert failing(UNRELATED="1") == ({"filtered"}, False)
    assert failing(FAIL="true") == ({"filtered", "by_variable"}, True)
    assert failing("--vars", "fail: 'true'") == ({"filtered", "by_variable"}, True)
    assert failing() == ({"filtered"}, True)

    macro = project / "macros" / "verdict.sql"
    before = macro.stat()
    edit(macro, "1 = 0", "1 = 1")
    os.utime(macro, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert failing() == ({"filtered", "by_macro"}, True)


def test_a_profile_may_lock_duckdbs_configuration(tmp_path):
    output = {"type": "duckdb", "path": "p.duckdb", "config_options": {"lock_configuration": True}}
    files = {
        "dbt_project.yml": {"name": "p", "profile": "p"},
        "profiles.yml": {"p": {"target": "dev", "outputs": {"dev": output}}},
        "tests/one_row.sql": "select 1",
    }
    write(tmp_path, files)
    connect(tmp_path / "p.duckdb").close()

    assert run(tmp_path)[0]["one_row"]["status"] == "fail"


def test_a_selection_that_matches_nothing_is_refused(built):
    done = vouch("test", "--project-dir", built, "--select", "no_such_model")

    assert done.returncode == 2
    assert "No data test" in done.stderr


def test_on_a_warehouse_it_agrees_with_the_build_and_reads_the_clock_afresh(tmp_path):
    built = build(tmp_path / "warehouse", "--data", demo_delivery("atlasmart", tmp_path / "data"))

    def results(*arguments):
        done = vouch("test", "--json", *arguments, cwd=tmp_path)
        return done.returncode, {r["check_name"]: r for r in json.loads(done.stdout)["results"]}

    code, then = results("--as-of", "2026-09-21T08:20:00Z")
    fields = ("relation", "tier", "status", "observed")
    assert code == 0
    assert {n: [then[n][f] for f in fields] for n in built} == {
        n: [r[f] for f in fields] for n, r in built.items()
    }

    (code, first), (_, second) = results(), results()
    assert code == 1
    assert second["freshness_under_60m"]["observed"] > first["freshness_under_60m"]["observed"] > 70
