"""`vouch suggest` on a project that has no test and has never seen vouch."""

import json
import random
from types import SimpleNamespace

import pytest

from consumers import make_project, sql
from made_up import AWKWARD, creating, shop
from support import dbt, vouch

PROPERTIES = """\
# Kept as it is.
sources:
- name: raw
  tables: [{name: customers}, {name: orders}]
models:
- name: dim_customers   # who buys
  columns:
  - name: town
    config: {meta: {restricted: true}}
"""
TABLE = "{{ config(materialized='table') }} "
FILES = {
    "models/_shop.yml": PROPERTIES,
    "models/dim_customers.sql": TABLE
    + """select customer_id, email, case when customer_id % 2 = 0 then 'Hidden' else 'Secret' end as town
         from {{ source('raw', 'customers') }}""",
    "models/sales/fct_orders.sql": TABLE + "select * from {{ source('raw', 'orders') }}",
    "models/unbuilt.sql": "select 1 as id",
}


def deliver(project, days):
    tables, chance = shop(0, days), random.Random(0)
    orders = [
        row | {"Sale Type": kind, "voucher": row["boxes"] if kind == "{{ x }}" else None}
        for row in tables["orders"]
        for kind in [chance.choice(AWKWARD)]
    ]
    orders[3]["boxes"] = -1
    sql(project, "create schema if not exists raw")
    sql(
        project,
        f"{creating('raw.customers', tables['customers'])}; {creating('raw.orders', orders)}",
    )


def command(name, project, *arguments):
    done = vouch(name, "--project-dir", project, "--json", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def properties(project):
    return {path.name: path.read_text() for path in (project / "models").rglob("*.yml")}


@pytest.fixture(scope="module")
def written(tmp_path_factory, new_database):
    project = make_project(tmp_path_factory.mktemp("suggest"), FILES, new_database())
    deliver(project, 250)
    assert dbt(project, "run", "--exclude", "unbuilt").returncode == 0
    document = command("suggest", project, "--write")
    return SimpleNamespace(project=project, document=document, files=properties(project))


def test_it_adds_to_the_yaml_and_takes_nothing_away(written):
    lines = iter(written.files["_shop.yml"].splitlines())

    assert written.document["files"] == ["models/_shop.yml", "models/sales/fct_orders.yml"]
    assert all(line in lines for line in PROPERTIES.splitlines())
    assert "vouch init" in " ".join(written.document["notes"])
    assert "Not built, so run `dbt build` first: unbuilt." in written.document["notes"]


def test_what_nearly_holds_is_shown_and_not_written(written):
    (finding,) = written.document["findings"]

    assert finding["statement"] == "boxes is not negative"
    assert finding["rows"] == [{"order_id": "SO-4", "boxes": "-1"}]
    assert "column_name: boxes, min" not in written.files["fct_orders.yml"]


def test_no_personal_or_restricted_value_is_written_or_shown(written):
    everything = json.dumps([written.document, written.files])

    assert "format: email" in everything
    assert [value for value in ("example.org", "Secret") if value in everything] == []


def test_prove_confirms_each_fault_that_a_suggestion_claims(written):
    faults = command("prove", written.project)["faults"]
    caught = {(f["relation"], f["fault"], f["column"]): f["caught_by"] for f in faults}
    claims = [
        (suggestion["check_name"], caught[suggestion["relation"], fault["fault"], fault["column"]])
        for suggestion in written.document["suggestions"]
        for fault in suggestion["catches"]
    ]

    assert len(claims) > 40
    # A suggestion is tried on three rows, and prove tries the first of them.
    assert sum(name in catchers for name, catchers in claims) >= len(claims) - 3
    for relation in written.document["relations"]:
        own = [by for (name, *_), by in caught.items() if name == relation["name"]]
        assert (relation["caught_before"], relation["caught_after"]) == (0, sum(map(bool, own)))
        assert relation["caught_after"] > 0.9 * len(own)


def test_a_second_run_adds_nothing(written):
    done = vouch("suggest", "--project-dir", written.project, "--write")

    assert done.stdout.splitlines()[-1].startswith("No check to add")
    assert properties(written.project) == written.files


def test_later_rows_pass_and_a_value_that_jinja_would_make_does_not(written):
    project = written.project
    assert "\\x7b\\x7b x \\x7d\\x7d" in written.files["fct_orders.yml"]
    deliver(project, 600)

    done = dbt(project, "build", "--exclude", "unbuilt")
    assert done.returncode == 0, done.stdout

    sql(project, """update main.fct_orders set "Sale Type" = '' where order_id = 'SO-1'""")
    done = dbt(project, "test", "--select", "fct_orders_sale_type_list")
    assert "Got 1 result" in done.stdout


def test_without_write_it_changes_nothing_and_names_the_next_step(tmp_path):
    project = make_project(tmp_path, FILES)
    deliver(project, 40)
    dbt(project, "run")
    before = {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}

    done = vouch("suggest", "--project-dir", project, "--select", "dim_customers")
    refused = vouch("suggest", "--project-dir", project, "--select", "nothing")

    assert {path: path.read_bytes() for path in project.rglob("*") if path.is_file()} == before
    assert "# Newly catches repeated_row" in done.stdout
    assert "fct_orders" not in done.stdout
    assert done.stdout.splitlines()[-1].startswith(
        f"Next, run `vouch suggest --write --project-dir {project} --select=dim_customers`"
    )
    assert refused.returncode == 2
    assert "No model of" in refused.stderr
