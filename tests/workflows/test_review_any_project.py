"""`vouch gate` on projects other than vouch's own, on both engines."""

import json
import os
import signal
import subprocess
import time

import pytest

import shop
from consumers import git, make_project, sql, write
from support import BIN, dbt, edit, vouch

ORDERS = "models/marts/fct_orders.sql"
AUDITED = """
    {{ config(materialized='table', schema='marts', post_hook="insert into raw.audit values ('model')",
        meta={'grain': 'order_id', 'money': ['amount']}) }}
    select order_id, customer_id, amount from {{ ref('stg_orders') }}
"""
TABLES = """
    select table_schema, table_name from information_schema.tables
    where table_schema not in ('pg_catalog', 'information_schema') order by 1, 2
"""


def commit(project):
    git(project, "init", "--initial-branch", "main")
    write(project, {".gitignore": "*.duckdb\ntarget\nlogs\ndbt_packages\n.user.yml\n"})
    git(project, "add", "--all")
    git(project, "commit", "--message", "Base")
    return project


def gate(project, *arguments, exits, **options):
    done = vouch("gate", "--base", "main", "--json", *arguments, cwd=project, **options)
    assert done.returncode == exits, done.stdout + done.stderr
    return json.loads(done.stdout)


def contents(project):
    """Every schema, and every row of every table."""
    schemas = "select schema_name from information_schema.schemata where schema_name not like 'pg%'"
    return sorted(sql(project, schemas)), {
        table: sorted(map(str, sql(project, 'select * from "{}"."{}"'.format(*table))))
        for table in sql(project, TABLES)
    }


def sandboxes(cache):
    return list(cache.rglob("vouch_review_*"))


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory, new_database):
    """A change that swaps two amounts and makes a test a warning, in a project that is built."""
    folder = tmp_path_factory.mktemp("adopted")
    hooks = {
        when: ["insert into raw.audit values ('run')"] for when in ("on-run-start", "on-run-end")
    }
    project = shop.adopt(folder, new_database(), shop.FILES | {ORDERS: AUDITED}, **hooks).path
    sql(project, f"{shop.SOURCES}; create table raw.audit (event text)")
    assert dbt(project, "build").returncode == 0
    commit(project)
    swapped = (
        "case order_id when 1 then 84 when 2 then 47 else amount end::decimal(12, 2) as amount"
    )
    edit(project / ORDERS, "customer_id, amount", f"customer_id, {swapped}")
    edit(project / "models/schema.yml", "[unique]", "[{unique: {config: {severity: warn}}}]")

    before, cache = contents(project), tmp_path_factory.mktemp("cache")
    document = gate(project, exits=3, env={"XDG_CACHE_HOME": str(cache)})
    return project, document, before, cache


def test_it_finds_changed_rows_whose_totals_are_the_same(reviewed):
    (orders,) = reviewed[1]["relations"]

    assert [orders[key] for key in ("name", "added", "removed", "changed", "columns")] == [
        "fct_orders", 0, 0, 2, {"amount": 2},
    ]  # fmt: skip
    assert "amount: 47.00 → 84.00" in reviewed[1]["summary"]


def test_a_weakened_check_holds_the_change(reviewed):
    document = reviewed[1]

    assert document["summary"].startswith("## vouch: held\n")
    assert [(c["check_name"], c["is_weaker"]) for c in document["check_changes"]] == [
        ("unique_fct_orders_order_id", True)
    ]
    assert document["blockers"] == []
    assert {"relation": "fct_orders", "requirement": "owner"} in document["old_gaps"]


def test_it_builds_only_what_changed_and_leaves_nothing_behind(reviewed):
    project, document, before, cache = reviewed

    assert "reaches 1 of 7 models. 1 parent was read from the target" in document["summary"]
    assert contents(project) == before
    assert sandboxes(cache) == []


PLAIN = {
    "seeds/sales.csv": "id,amount\n1,5\n2,\n3,7\n",
    "models/stg_sales.sql": "select * from {{ source('main', 'sales') }}",
    "models/fct_sales.sql": "select * from {{ ref('stg_sales') }}",
    "models/fct_broken.sql": "select no_such_column from {{ source('main', 'sales') }}",
    "models/_.yml": """
sources: [{name: main, tables: [{name: sales}]}]
models:
  - name: fct_sales
    columns:
      - {name: id, data_tests: [unique]}
      - {name: amount, data_tests: [not_null]}
""",
}


@pytest.fixture
def plain(tmp_path, new_database):
    """It has never seen vouch, nothing of it is built, and its source is one of its seeds."""
    return commit(make_project(tmp_path / "plain", PLAIN, new_database()))


def test_a_new_failure_blocks_and_one_that_the_base_had_does_not(plain):
    write(
        plain,
        {"models/fct_sales.sql": "select * from {{ ref('stg_sales') }} union all select 3, 1"},
    )

    document = gate(plain, "--accept-weaker", exits=1)

    assert [failure["check_name"] for failure in document["new_failures"]] == [
        "unique_fct_sales_id"
    ]
    assert [f["check_name"] for f in document["old_failures"]] == ["not_null_fct_sales_amount"]
    assert [(r["name"], r["added"]) for r in document["relations"]] == [("fct_sales", 1)]
    assert not (plain / "shop.duckdb").exists()
    assert sql(plain, TABLES) == []


def test_a_new_check_is_proved_and_a_weakening_can_be_accepted(plain):
    in_range = "{accepted_values: {arguments: {values: [1, 2, 3], quote: false}}}"
    edit(plain / "models/_.yml", "[unique]", f"[{in_range}]")

    summary = gate(plain, "--accept-weaker", exits=0)["summary"]

    assert "The change weakens 1 check, which was accepted." in summary
    assert "fct_sales lacks uniqueness" in summary
    assert "1 of 1 new checks are proved able to fail." in summary


def test_a_changed_model_that_does_not_build_blocks_though_its_base_did_not_either(tmp_path):
    project = commit(make_project(tmp_path, PLAIN))
    edit(project / "models/fct_broken.sql", "no_such_column", "nor_this")

    (blocker,) = gate(project, exits=1)["blockers"]

    assert blocker.startswith("fct_broken_builds on fct_broken")


def test_adopting_vouch_weakens_nothing(tmp_path):
    files = {name: text for name, text in PLAIN.items() if "broken" not in name}
    project = commit(make_project(tmp_path, files))
    assert vouch("init", cwd=project).returncode == 0

    document = gate(project, exits=0)

    assert {change["change"] for change in document["check_changes"]} == {"added"}


def test_a_base_that_cannot_be_read_holds_the_change(tmp_path):
    project = commit(make_project(tmp_path, {"models/fct_a.sql": "select {{ ref('gone') }}"}))
    write(project, {"models/fct_a.sql": "select 1 as id"})

    (change,) = gate(project, exits=3)["check_changes"]

    assert "the base cannot be read" in change["change"]


def interrupt(project, engine, cache, ending):
    """Ends the gate while it builds a model that would take hours."""
    endless = {
        "duckdb": "select sum(hash(range)) as n from range(10000000000000)",
        "postgres": "select pg_sleep(10000)::text as n",
    }[engine]
    slow = f"{{{{ config(materialized='table') }}}} {endless}, {{{{ ref('stg_sales') }}}}"
    write(project, {"models/fct_slow.sql": slow.replace("as n, {{", "as n from {{")})
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    command = [BIN / "vouch", "gate", "--base", "main"]
    with subprocess.Popen(command, cwd=project, env=environment, stderr=subprocess.PIPE) as process:
        try:
            assert any(b"3 of 3" in line for line in process.stderr)
            time.sleep(0.5)
            process.send_signal(ending)
            return process.wait(30)
        finally:
            process.kill()
            (project / "models/fct_slow.sql").unlink()


def test_an_interrupt_removes_the_sandbox_and_what_a_kill_left(plain, engine, tmp_path):
    before, cache = contents(plain), tmp_path / "cache"

    assert interrupt(plain, engine, cache, signal.SIGKILL) == -signal.SIGKILL
    assert sandboxes(cache)
    assert interrupt(plain, engine, cache, signal.SIGINT) == 130

    assert contents(plain) == before
    assert sandboxes(cache) == []
