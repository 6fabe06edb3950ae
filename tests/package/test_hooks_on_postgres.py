"""What the hooks must mind on a shared server: transactions, other people's views, and names."""

import pytest

from consumers import GATE, HOOKS, make_consumer, write
from support import dbt

SCHEMA = "Shop Data"
RUNS = f'select verdict from "{SCHEMA}_quality".runs order by run_number'
LONG = "orders_" + "é" * 29
WAIVERS = """check_name,relation,finding_key,finding_value,waived_by,reason,expires_on
filled,m,NULL,,data,it's known,
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory, repository, postgres):
    """A project whose role may not create schemas, after a build in which a model failed."""
    database = postgres.database()
    not_null = {"name": "x", "data_tests": [{"not_null": {"name": "filled"}}]}
    files = GATE | {
        "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": database.output(SCHEMA)}}},
        "seeds/waivers.csv": WAIVERS,
        "models/m.sql": "select null::int as x",
        "models/broken.sql": "{{ config(materialized='table') }} select 1 / 0 as x",
        "models/_.yml": {"models": [{"name": "m", "columns": [not_null]}]},
    }
    files |= {f"models/{LONG}_{n}.sql": f"{{{{ config(alias='m{n}') }}}} select 1" for n in (1, 2)}
    folder = make_consumer(tmp_path_factory.mktemp("hooks"), repository, files, **HOOKS)
    with database.connect() as connection:
        for suffix in ("", "_quality", "_quarantine"):
            connection.execute(f'create schema "{SCHEMA}{suffix}"')
        connection.execute(f'revoke create on database "{database.server.database}" from builder')
    assert dbt(folder, "build", "--vars", "vouch_publishes: true").returncode == 1
    return folder, database


def test_what_a_hook_wrote_is_committed_after_a_failure(built):
    latest = f"""select check_name, status from "{SCHEMA}_quality".latest_results
        where check_name in ('filled', 'broken_builds') order by 1"""

    assert built[1].query(RUNS)[0] == ("stopped",)
    assert built[1].query(latest) == [("broken_builds", "error"), ("filled", "waived")]


def test_long_names_get_baselines_of_their_own(built):
    names = built[1].query(f'select baseline_name from "{SCHEMA}_quality".models')

    assert len(set(names)) == 4
    assert max(len(name.encode()) for (name,) in names) <= 63


def test_a_users_view_and_an_open_reader_outlast_a_run(built):
    folder, database = built
    view, before = f'"{SCHEMA}".dashboard', len(database.query(RUNS))
    with database.connect() as reader:
        reader.execute(f'create view {view} as select * from "{SCHEMA}_quality".latest_results')

        with reader.transaction():
            reader.execute(f"select * from {view}")
            done = dbt(folder, "test", env={"PGOPTIONS": "-c lock_timeout=5s"})

    assert done.returncode == 0, done.stdout
    assert len(database.query(RUNS)) == before + 1
    assert database.query(f"select status from {view} where check_name = 'filled'") == [("waived",)]


def test_a_command_that_runs_nothing_records_nothing(built):
    folder, database = built
    before = database.query(RUNS)

    done = dbt(folder, "docs", "generate")

    assert done.returncode == 0, done.stdout
    assert database.query(RUNS) == before


def test_a_hook_that_fails_writes_nothing(built):
    folder, database = built
    before = database.query(RUNS)
    exposure = {"name": "e", "type": "dashboard", "owner": {"name": "a"}}
    exposure |= {"config": {"meta": {"charts": "not a list"}}}
    write(folder, {"models/exposures.yml": {"exposures": [exposure]}})

    done = dbt(folder, "test")
    (folder / "models/exposures.yml").unlink()

    assert "`charts` must be a list" in done.stdout
    assert database.query(RUNS) == before


def test_a_schema_that_would_be_cut_is_refused(built, tmp_path):
    folder, database = built
    profile = {"target": "dev", "outputs": {"dev": database.output("s" * 53)}}
    write(tmp_path, {"profiles.yml": {"shop": profile}})

    done = dbt(folder, "compile", "--profiles-dir", tmp_path, "--target-path", tmp_path)

    assert "over the 63 bytes that the database takes" in done.stdout
