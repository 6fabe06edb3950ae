"""The SQL that users open when a test fails: one golden file for each example in docs/tests.md.

After a deliberate change, run these tests with UPDATE_GOLDEN=1 and read the difference in git.
"""

import os
import re

import pytest
import yaml

from consumers import HOOKS, make_consumer, sql, write
from support import ROOT, dbt

GOLDEN = ROOT / "tests" / "golden"
REFERENCE = (ROOT / "docs" / "tests.md").read_text()
EXAMPLES = {
    name: yaml.safe_load(block)[0]
    for name, block in re.findall(r"^### (\w+)\n(?:(?!^##).)*?```ya?ml\n(.*?)```", REFERENCE, re.M | re.S)
}  # fmt: skip
COLUMNS = """
    order_id integer, customer_id integer, channel text, net decimal(18, 2), tax decimal(18, 2),
    gross decimal(18, 2), ordered_at timestamp, shipped_at timestamp
"""
TABLES = f"""
    create schema if not exists main;
    create table main.raw_orders ({COLUMNS});
    create table main.orders ({COLUMNS});
    create table main.orders_judged ({COLUMNS}, is_quarantined boolean);
    create table main.customers (customer_id integer)
"""
JUDGED = """{{ vouch.apply_rules(ref('raw_orders'), key='order_id', amount='gross', rules=[
    vouch.in_set('channel', ['web', 'store'], action='quarantine'),
    vouch.references('customer_id', ref('customers'), 'customer_id', tolerance='1%'),
]) }}"""


def named(name):
    example = EXAMPLES[name]
    settings = next(iter(example.values())) if isinstance(example, dict) else {}
    return {f"vouch.{name}": settings | {"name": name}}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory, repository, new_database):
    """Each test's SQL and the model that applies rules, by name."""
    freshness = {"error_after": {"count": 1, "period": "day"}}
    orders = [named(name) for name in EXAMPLES if name != "source_fresh"]
    properties = {
        "models": [
            {"name": "orders", "config": {"meta": {"grain": "order_id"}}, "data_tests": orders},
            {"name": "orders_judged", "data_tests": [{"vouch.rules_hold": {"name": "rules_hold"}}]},
        ],
        "sources": [
            {
                "name": "main",
                "config": {"loaded_at_field": "ordered_at", "freshness": freshness},
                "tables": [{"name": "raw_orders", "data_tests": [named("source_fresh")]}],
            }
        ],
    }
    files = {f"models/{name}.sql": "select 1" for name in ("orders", "raw_orders", "customers")}
    files |= {"models/orders_judged.sql": JUDGED, "models/properties.yml": properties}
    folder = tmp_path_factory.mktemp("compiled")
    make_consumer(folder, repository, files, database=new_database(), **HOOKS)
    sql(folder, TABLES)

    done = dbt(folder, "compile")

    assert done.returncode == 0, done.stdout
    return {
        path.stem.replace("orders_judged", "apply_rules"): re.sub(r"shop_\d+", "shop", path.read_text())
        for path in (folder / "target" / "compiled" / "shop" / "models").rglob("*.sql")
    }  # fmt: skip


@pytest.mark.parametrize("name", [*EXAMPLES, "rules_hold", "apply_rules"])
def test_it_compiles_to_its_golden_file(compiled, engine, name):
    golden = GOLDEN / engine / f"{name}.sql"
    if os.environ.get("UPDATE_GOLDEN"):
        write(golden.parent, {golden.name: compiled[name]})

    assert compiled[name] == golden.read_text()


def test_a_whole_number_gets_no_guard_against_nan(compiled):
    assert not re.search(r"typeof|finite|NaN", compiled["unique_key"] + compiled["row_count"])
    assert "typeof" not in compiled["holds"] + compiled["compares"] + compiled["fresh"]
