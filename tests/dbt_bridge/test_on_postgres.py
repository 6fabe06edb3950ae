"""`vouch test` gives dbt's verdicts on PostgreSQL, and keeps the password to itself."""

import json
import shutil

import pytest
from bridge_kit import change_profile, column, run
from test_executor import CONFIGS
from test_unit_tests import unit_test

from consumers import make_project, write
from support import edit, plain_dbt, vouch

DIRECT = {
    "in_its_zone": "select 1 where current_setting('TimeZone') = 'Pacific/Auckland'",
    "on_its_path": "select * from m where x like 'a%' or x like '%s $1'",
    "sees_the_hooks_table": "select distinct n from main.started",
    "not_in_the_hooks_session": "select 1 where current_setting('work_mem') = '77MB'",
    "through_ephemeral": "select * from {{ ref('inline') }} where x is null",
    "stored_cast": "{{ config(store_failures=true) }} select cast(x as integer) as n from {{ ref('m') }}",
    "broken": "select no_such_column from {{ ref('m') }}",
}
ASKING = "select 1 where {{ run_query('select count(*) from main.m')[0][0] if execute }} > 1"
HOOKS = [
    "create table if not exists main.started (n integer); insert into main.started values (1)",
    "set work_mem = '77MB'",
]


@pytest.fixture(scope="module")
def database(postgres):
    return postgres.database()


@pytest.fixture(scope="module")
def built(tmp_path_factory, database):
    tests = [{"not_null": {"name": name, "config": config}} for name, config in CONFIGS.items()]
    files = {
        "models/m.sql": "{{ config(materialized='table') }} select * from (values (1, null), (2, null), (3, 'a')) as t (id, x)",
        "models/inline.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('m') }}",
        "models/amounts.sql": "select 1.0::float as amount",
        "models/halves.sql": "select amount / 2 as half from {{ ref('amounts') }}",
        "models/_.yml": {
            "models": [{"name": "m", "columns": [{"name": "x", "data_tests": tests}]}],
            "unit_tests": [unit_test("right", [1.3]), unit_test("wrong", [9])],
        },
        "tests/asking.sql": ASKING,
    }
    files |= {f"tests/{name}.sql": sql for name, sql in DIRECT.items()}
    folder = tmp_path_factory.mktemp("on_postgres")
    make_project(folder, files, database, **{"on-run-start": HOOKS})
    change_profile(folder, search_path="main, public")
    done = plain_dbt(folder, "run")
    assert done.returncode == 0, done.stdout
    return folder


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "project")


@pytest.mark.each_dbt
def test_every_verdict_and_count_is_dbts(project, database):
    database.query("truncate main.started")

    ours, done = run(project)
    plain_dbt(project, "test")

    ran = json.loads((project / "target" / "run_results.json").read_text())["results"]
    theirs = [result for result in ran if not result["unique_id"].startswith("operation.")]
    assert {r["unique_id"]: (r["dbt_status"], r["observed"]) for r in ours.values()} == {
        result["unique_id"]: (result["status"], result["failures"]) for result in theirs
    }
    assert set(column(ours, "dbt_status").values()) == {"pass", "warn", "fail", "error"}
    assert ours["stored_cast"]["dbt_status"] == "error"
    assert "Handing 2 test" in done.stderr


@pytest.mark.parametrize(
    ("written", "is_cached"),
    [
        ("PLAIN", True),
        ("{{ env_var('SHOP_PASSWORD') }}", True),
        ("{{ env_var('DBT_ENV_SECRET_PASSWORD') }}", True),
        ("{{ env_var('SHOP_PASSWORD') | as_native }}", False),
    ],
)
def test_the_password_is_kept_nowhere(project, database, tmp_path, written, is_cached):
    password, cache = database.server.password, tmp_path / "cache"
    env = {"XDG_CACHE_HOME": str(cache), "SHOP_PASSWORD": password}
    if "SECRET" in written:
        env |= {"DBT_ENV_SECRET_PASSWORD": password, "DBT_ENV_SECRET_USER": "builder"}
        change_profile(project, user="{{ env_var('DBT_ENV_SECRET_USER') }}")
    change_profile(project, password=written.replace("PLAIN", password))

    runs = [run(project, "--select", "plain", "broken", env=env) for _ in range(2)]

    assert column(runs[1][0], "dbt_status") == {"plain": "fail", "broken": "error"}
    assert ("Compiling" not in runs[1][1].stderr) == is_cached
    assert not any(password in done.stdout + done.stderr for _, done in runs)
    kept = {file.name: file.read_bytes() for file in cache.rglob("*") if file.is_file()}
    assert ("plan.json" in kept) == is_cached
    secrets = [password, "builder"] if "SECRET" in written else [password]
    assert not [name for name in kept if password.encode() in kept[name]]
    assert not any(secret.encode() in kept.get("plan.json", b"") for secret in secrets)


def test_a_profile_that_does_not_work_is_refused_without_its_password(project, database):
    def refusal():
        done = vouch("test", "--project-dir", project, "--json")
        assert done.returncode == 2
        assert "wrong-secret" not in done.stdout + done.stderr
        return json.loads(done.stdout)["error"]

    change_profile(project, password="wrong-secret")
    assert "password authentication failed" in refusal()

    edit(project / "profiles.yml", "dbname:", " - dbname: [")
    assert "profile" in refusal()


def test_compiling_writes_nothing_so_a_hook_that_writes_runs_once(tmp_path, postgres):
    database = postgres.database()
    database.query("create table starts (n integer)")
    hook = "{% if execute %}{% do run_query('insert into starts values (1); commit') %}{% endif %}"
    project = make_project(tmp_path, {}, database, **{"on-run-start": hook})
    write(project, {"tests/started.sql": "select * from starts"})

    assert run(project)[0]["started"]["observed"] == 1
    assert database.query("select count(*) from starts") == [(1,)]
