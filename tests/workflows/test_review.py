"""The merge gate's commands, on changes in a scratch git repository."""

import re
import shutil

import pytest

from consumers import git, write
from support import dbt, edit, query, run, vouch

ITEMS = "models/marts/olist/fct_order_items.sql"
FROM_LINES = "from {{ ref('int_sales__order_items_joined') }}"
CHANGES = {
    "renamed mart column": (
        ITEMS,
        "    price_brl,",
        "    price_brl as price,",
        "fct_order_items_builds",
    ),
    "join that fans out": (
        ITEMS,
        FROM_LINES,
        FROM_LINES
        + "\nleft join (select order_id from {{ ref('fct_payments') }}) using (order_id)",
        "fct_order_items_grain",
    ),
    "filter that drops rows": (
        ITEMS,
        FROM_LINES,
        FROM_LINES + " where is_verified",
        "fct_order_items_conserves_raw",
    ),
}


@pytest.fixture(scope="module")
def scratch(tmp_path_factory, repository):
    return shutil.copytree(repository, tmp_path_factory.mktemp("gate") / "repository")


@pytest.fixture
def change(scratch):
    git(scratch, "reset", "--hard", "main")
    git(scratch, "clean", "--force", "models")
    return scratch


def gate(project):
    return vouch("gate", "--project-dir", project, "--base", "main", env={"PR_NUMBER": "12"})


def test_a_harmless_change_passes_with_its_effects_listed(change):
    edit(
        change / "models/marts/olist/fct_payments.sql",
        "'payment_installments', min=1",
        "'payment_installments', min=2",
    )
    edit(change / "seeds/demo/crm/opportunities.csv", "Closed Lost", "Closed Won")

    done = gate(change)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "ready to merge" in done.stdout
    proved, checks, caught, faults = map(int, re.findall(r"\d+", done.stdout)[:4])
    assert proved == checks > 300
    assert caught >= 0.95 * faults > 250
    assert "| has_no_installments | fct_payments | go | fail: 1 | fail: " in done.stdout
    assert "| fct_closed_won | rows | 60 | 61 |" in done.stdout
    assert (change / "target/gate/summary.md").read_text() == done.stdout


def test_its_schemas_are_isolated_and_only_they_can_be_dropped(change, tmp_path):
    database = tmp_path / "ci.duckdb"
    for number in ("12", "123"):
        environment = {"VOUCH_CI_DATABASE": str(database), "PR_NUMBER": number}
        assert (
            dbt(change, "seed", "--target", "ci", "-s", "sellers", env=environment).returncode == 0
        )

    def drop(schema):
        return dbt(
            change,
            "run-operation",
            "drop_ci_schema",
            "-t",
            "ci",
            "--args",
            f"schema: {schema}",
            env=environment,
        )

    assert "refuses" in drop("main").stdout
    assert drop("CI_PR_12").returncode == 0
    schemas = query(database, "select distinct schema_name from duckdb_tables() order by 1")
    assert schemas == [("CI_PR_123_quality",), ("CI_PR_123_quarantine",), ("CI_PR_123_raw",)]


@pytest.mark.parametrize("name", CHANGES)
def test_it_blocks(change, name):
    path, old, new, check = CHANGES[name]
    edit(change / path, old, new)

    done = gate(change)

    assert done.returncode == 1
    assert f"| {check} on fct_order_items" in done.stdout


def test_it_blocks_a_model_with_no_checks(change):
    write(
        change, {"models/intermediate/olist/int_new.sql": "select * from {{ ref('fct_orders') }}"}
    )

    done = gate(change)

    assert done.returncode == 1
    assert "int_new lacks uniqueness" in done.stdout


def test_both_stages_block_a_mistyped_model_name_in_yaml(change):
    edit(change / "models/marts/olist/dim_date.yml", "name: dim_date", "name: dim_dates")

    first = run("dbt", "parse", "--warn-error-options", "{error: all}", cwd=change)
    second = gate(change)

    assert (first.returncode, second.returncode) == (2, 1)
    assert "dim_dates" in first.stdout
    assert "dim_dates" in second.stdout
