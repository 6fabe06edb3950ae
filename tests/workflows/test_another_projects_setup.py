"""Profiles, folders and projects that `vouch build` has to cope with, or to refuse."""

import shutil

import pytest

from consumers import make_project, write
from shop import FILES, SOURCES, Shop, adopt, blockers
from support import dbt, edit, query, vouch
from vouch.core.errors import Refusal
from vouch.core.target import DbtRun, Target
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect
from vouch.publish.parquet import export
from vouch.publish.project_store import ProjectStore
from vouch.workflows.areas.project import has_passed

FROM_OUTSIDE = {
    "models/sources.yml": """
        sources:
          - {name: shop, database: outside, schema: raw, tables: [{name: orders}]}
          - name: files
            config: {meta: {external_location: "{name}.csv"}}
            tables: [{name: rates}]
    """,
    "models/priced.sql": "select order_id, amount * rate as price from {{ source('shop', 'orders') }}, {{ source('files', 'rates') }}",
    "rates.csv": "rate\n2\n",
}
# A source that changes after the view on it was built and checked.
LATE_ROW = {"on-run-end": ["insert into outside.raw.orders values (0, 0, 0)"]}
TARGET = Target("shop", "dev", "duckdb", "memory", "main")


def in_outside(shop, statements):
    with connect(shop.path / "outside.duckdb") as connection:
        connection.execute(statements)


@pytest.fixture(scope="module")
def in_memory(tmp_path_factory):
    """It has published one view of an attached database and a file."""
    shop = adopt(tmp_path_factory.mktemp("memory"), files=FROM_OUTSIDE, **LATE_ROW)
    output = {"type": "duckdb", "path": ":memory:", "attach": [{"path": "outside.duckdb"}]}
    shop.set_targets(dev=output, prod=output)
    in_outside(shop, SOURCES)
    shop.json("build")
    return shop


@pytest.fixture
def copy(in_memory, tmp_path):
    return Shop(shutil.copytree(in_memory.path, tmp_path / "shop", symlinks=True))


def test_a_view_is_published_with_the_rows_that_were_checked(in_memory):
    published = in_memory.published("main.priced")

    assert (len(published), published[0]) == (400, (1, 94))


@pytest.mark.parametrize("loses_history", [False, True])
def test_a_database_that_is_gone_still_has_its_baseline(copy, loses_history):
    in_outside(copy, "delete from raw.orders where order_id > 40")
    if loses_history:
        (copy.warehouse / "history.duckdb").unlink()
        assert "--new-history" in copy.vouch("build").stderr

    held = copy.json("build", *["--new-history"] * loses_history, exits=3)

    assert blockers(held) == {"priced_rows_kept"}
    assert len(copy.published("main.priced")) == 400


def test_vouch_test_compares_with_the_publication_after_plain_dbt_made_the_database_anew(tmp_path):
    files = {
        "models/numbers.sql": "select * from range({{ var('rows', 100) }})",
        "tests/positive.sql": "select * from {{ ref('numbers') }} where range < 0",
    }
    shop = adopt(tmp_path, files=files)
    shop.json("build")
    (tmp_path / "shop.duckdb").unlink()
    assert dbt(tmp_path, "build", "--vars", "{rows: 10}").returncode == 0

    assert blockers(shop.json("test", exits=3)) == {"numbers_rows_kept"}


def test_an_attachment_that_fails_does_not_show_its_password(copy):
    missing = {"path": "missing/user=shop password=hunter2", "alias": "outside"}
    copy.set_targets(dev={"type": "duckdb", "path": ":memory:", "attach": [missing]})

    done = copy.vouch("build")

    assert done.returncode == 2
    assert "missing/user=shop" in done.stderr
    assert "hunter2" not in done.stderr


def test_a_second_target_needs_a_folder_of_its_own(copy):
    for command in ("build", "status"):
        done = copy.vouch(command, "--target", "prod")

        assert done.returncode == 2
        assert "belongs to the target dev" in done.stderr
        assert "--warehouse" in done.stderr


def test_commands_find_the_project_from_within_it_or_by_its_warehouse(in_memory, tmp_path):
    within = vouch("status", cwd=in_memory.path / "models")
    elsewhere = vouch("status", "--warehouse", in_memory.warehouse, cwd=tmp_path)

    assert "shop, target dev" in within.stdout
    assert elsewhere.stdout.partition("Next")[0] == within.stdout.partition("Next")[0]
    assert f"--warehouse {in_memory.warehouse}" in elsewhere.stdout


def test_vouchs_own_project_and_another_never_share_a_folder(in_memory, tmp_path):
    assert (
        "belongs to the target dev"
        in in_memory.vouch("build", "--demo", "--warehouse=warehouse").stderr
    )

    with (own := Warehouse(tmp_path)).locked():
        own.claim("deliveries")
    with pytest.raises(Refusal, match="belongs to vouch's own project"):
        own.claim_for(TARGET)


def test_a_model_error_and_a_failing_unit_test_stop_and_cannot_be_waived(tmp_path):
    shop = adopt(tmp_path)
    shop.sql(SOURCES)
    write(tmp_path, {"models/stg_customers.sql": "select no_such_column"})
    edit(
        tmp_path / "models/schema.yml",
        "expect: {rows: [{order_id: 1",
        "expect: {rows: [{order_id: 2",
    )

    done = shop.vouch("build")
    waiving = shop.vouch("waive", "orders_keep_their_amount", "--by=a", "--reason=b")

    assert done.returncode == 1
    for said in ("stg_customers_builds", "orders_keep_their_amount", "Nothing is published"):
        assert said in done.stdout
    assert "actual differs from expected" in done.stdout
    assert "x1b" not in repr(done.stdout)
    assert "vouch waive" not in done.stdout
    assert "failing unit test" in waiving.stderr
    assert not (shop.warehouse / "published.duckdb").exists()


def test_a_project_without_the_package_is_told_to_run_init(tmp_path):
    done = vouch("build", cwd=make_project(tmp_path, FILES))

    assert done.returncode == 2
    assert "vouch init" in done.stderr
    assert not (tmp_path / "warehouse").exists()


@pytest.mark.parametrize(
    ("verdicts", "failures", "message"),
    [
        ({}, {}, "did not record this run"),
        ({"ours": "passed", "another": "passed"}, {}, "Another dbt command ran"),
        ({"ours": "passed"}, {"events": "partial success"}, "did not finish events"),
    ],
)
def test_a_run_that_cannot_be_trusted_is_refused(verdicts, failures, message):
    with pytest.raises(Refusal, match=message):
        has_passed(DbtRun("ours", {}, failures), verdicts)


def test_a_schema_of_the_users_is_never_taken_for_the_baseline():
    with connect() as connection:
        connection.execute("create schema baseline; create table baseline.fct_orders as select 1")

        with pytest.raises(Refusal, match="already holds fct_orders"):
            ProjectStore(connection, TARGET).open()


def test_export_keeps_tables_of_the_same_name_apart(tmp_path):
    with connect(tmp_path / "published.duckdb") as connection:
        connection.execute(
            "create schema quality; create table quality.runs as select 'ours'; "
            "create table main.runs as select 'theirs'; create table main.races as select 1"
        )

    assert export(tmp_path / "published.duckdb", tmp_path) == ["main.runs", "quality.runs", "races"]
    assert query(None, f"from '{tmp_path / 'main.runs.parquet'}'") == [("theirs",)]
