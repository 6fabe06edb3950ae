"""The merge gate's commands, on changes in a scratch git repository."""

import json
import re
import shutil

import pytest
import yaml

from consumers import git, write
from support import DEMO_TIME, dbt, demo_delivery, edit, query, read_rows, run, vouch

ITEMS = "models/marts/olist/fct_order_items.sql"
ORDERS = "models/marts/olist/fct_orders.sql"
MONTHLY = "models/marts/olist/fct_revenue_monthly.sql"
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


def gate(project, *arguments):
    return vouch("gate", "--project-dir", project, "--base", "main", *arguments)


def test_with_no_base_it_builds_and_proves_everything(change):
    done = vouch("gate", "--project-dir", change)

    assert done.returncode == 0, done.stdout + done.stderr
    figures = re.search(r"(\d+) of (\d+) checks are proved.* catch (\d+) of (\d+)", done.stdout)
    proved, checks, caught, faults = map(int, figures.groups())
    assert proved == checks > 300
    assert caught >= 0.95 * faults > 250


def test_a_harmless_change_passes_with_its_effects_listed(change):
    edit(
        change / "models/marts/olist/fct_payments.sql",
        "'payment_installments', min=1",
        "'payment_installments', min=2",
    )
    edit(change / "seeds/demo/crm/opportunities.csv", "Closed Lost", "Closed Won")
    edit(change / MONTHLY, "lag(revenue_brl) over", "lag(revenue_brl, 2) over")

    done = gate(change)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("## vouch: ready to merge")
    assert "| has_no_installments | fct_payments | go | fail: 1 row | fail: " in done.stdout
    assert "| has_no_installments | fct_payments | min tightened from 1 to 2 |" in done.stdout
    assert "| fct_closed_won | 60 → 61 | 1 | 0 | 0 |" in done.stdout
    assert re.search(r"\| changed \| 20\d\d-\d\d-01 \| month_on_month_change: ", done.stdout)
    assert (change / "target/gate/summary.md").read_text() == done.stdout


def test_a_change_that_weakens_checks_is_held_and_each_is_named(change):
    orders = change / "models/marts/olist/fct_orders.yml"
    declared = yaml.safe_load(orders.read_text())
    tests = declared["models"][0]["data_tests"]
    named = {given["name"]: (test, given) for test in tests for given in test.values()}
    tests.remove(named["closed_months_unchanged"][0])
    named["fct_orders_grain"][1]["config"] = {"severity": "warn"}
    named["fct_orders_match_staging"][1]["arguments"]["tier"] = "go"
    write(change, {orders: declared})
    with (change / "seeds/waivers.csv").open("a") as waivers:
        waivers.write("revenue_swing_over_30_percent,fct_orders,2026-08-01,1,Ann,Known,,\n")

    done = gate(change, "--json")

    assert done.returncode == 3, done.stdout + done.stderr
    changes = json.loads(done.stdout)["check_changes"]
    assert {c["check_name"]: c["change"] for c in changes if c["is_weaker"]} == {
        "closed_months_unchanged": "removed",
        "fct_orders_grain": "severity lowered from error to warn; tier lowered from stop to go",
        "fct_orders_match_staging": "severity lowered from error to warn; tier lowered from stop to go",
        "revenue_swing_over_30_percent": "new waiver by Ann, with no end: Known",
    }


def test_dropped_orders_are_shown_with_their_money_by_month_on_the_given_data(change, tmp_path):
    data = demo_delivery("olist", tmp_path / "data")
    cancelled = [row for row in read_rows(data / "orders.csv") if row["order_status"] == "canceled"]
    last_line = "from {{ ref('int_orders__reconciled') }}"
    edit(change / ORDERS, last_line, f"{last_line} where order_status <> 'canceled'")

    done = gate(change, "--data", data, "--as-of", DEMO_TIME, "--json")

    assert done.returncode == 1, done.stdout + done.stderr
    document = json.loads(done.stdout)
    (orders,) = [relation for relation in document["relations"] if relation["name"] == "fct_orders"]
    assert orders["removed"] == len(cancelled) > 0
    summary = document["summary"].partition("#### fct_orders\n")[2].partition("####")[0]
    months = set(re.findall(r"\| revenue_brl \| ([\d-]+) \|.* \| -[\d,.]+ \|", summary))
    assert months and months <= {row["order_purchase_timestamp"][:7] for row in cancelled}
    assert any(f"| removed | {row['order_id']} |" in summary for row in cancelled)
    assert "\x1b" not in document["summary"]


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
    assert f"| {check} | fct_order_items | stop |" in done.stdout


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
