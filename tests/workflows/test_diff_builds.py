"""`vouch diff` and `vouch explain` on a held build: another project's on both engines, and ours."""

import json
import shutil

import pytest

from shop import adopt
from support import build, read_rows, vouch, write_rows

SOURCES = """
    create schema raw;
    create table raw.orders as
    select
        cast(n as integer) as order_id,
        case when n % 10 = 0 then 'RJ' else 'SP' end as "State",
        'buyer' || n || '@example.org' as email,
        date '2026-01-01' + cast(n % 59 as integer) as ordered_on,
        cast(10 as decimal(12, 2)) as amount
    from generate_series(1, 400) as numbers (n)
"""
DAMAGE = """
    update raw.orders set amount = null, email = 'lost@example.org' where "State" = 'RJ';
    delete from raw.orders where order_id > 300
"""
FILES = {
    "models/fct_orders.sql": "{{ config(materialized='table') }} select * from {{ source('raw', 'orders') }}",
    "models/dim_states.sql": """select distinct "State" from {{ ref('fct_orders') }}""",
    "models/dim_days.sql": "{{ config(materialized='ephemeral') }} select 1 as day",
    "models/int_buyers.sql": "{{ vouch.apply_rules(source('raw', 'orders'), key='email', rules=[vouch.required('amount')]) }}",
    "tests/renames.sql": "select email as contact from {{ ref('fct_orders') }} where amount is null",
    "tests/returns_keys.sql": "select order_id from {{ ref('fct_orders') }} where amount is null",
    "macros/is_true.sql": "{% test is_true(model, expression) %} select 1 from {{ model }} where not ({{ expression }}) {% endtest %}",
    "models/schema.yml": """
sources: [{name: raw, tables: [{name: orders}]}]
models:
  - name: fct_orders
    data_tests: [{is_true: {name: returns_ones, arguments: {expression: amount is not null}}}]
    columns:
      - {name: order_id, data_tests: [unique]}
      - name: email
        config: {meta: {restricted: true}}
        data_tests: [{unique: {name: one_order_a_buyer}}]
      - name: amount
        data_tests:
          - not_null: {name: has_amount, config: {meta: {owner: finance}, where: order_id <= 200}}
          - vouch.in_range: {name: is_positive, arguments: {min: 0}}
""",
}
CHECKS = (
    "has_amount",
    "is_positive",
    "returns_keys",
    "returns_ones",
    "renames",
    "one_order_a_buyer",
)


@pytest.fixture(scope="module")
def held(tmp_path_factory, new_database):
    shop = adopt(tmp_path_factory.mktemp("shop"), new_database(), FILES)
    shop.sql(SOURCES)
    shop.json("build")
    assert all(diff["is_same"] for diff in shop.json("diff", "--exit-code", exits=1)["relations"])
    shop.sql(DAMAGE)
    shop.summary = shop.json("build", exits=1)
    return shop


def explained(shop, name, *arguments):
    (check,) = shop.json("explain", name, *arguments)["checks"]
    return check


def test_diff_gives_each_marts_rows_columns_and_money(held):
    document = held.json("diff")

    states, orders = document["relations"]
    assert (states["name"], states["is_same"]) == ("dim_states", True)
    assert list(document["not_compared"]) == ["dim_days"]
    assert [orders[name] for name in ("added", "removed", "changed")] == [0, 100, 30]
    assert orders["columns"] == {"amount": 30, "email": 30}
    assert [month["month"] for month in orders["months"]] == ["2026-01", "2026-02"]
    assert sum(float(month["new"]) - float(month["old"]) for month in orders["months"]) == -1300


def test_two_relations_of_a_project_are_found_by_name_and_paired_by_the_models_key(held):
    (diff,) = held.json("diff", "baseline.fct_orders", "fct_orders")["relations"]

    assert (diff["key"], diff["removed"], diff["changed"]) == (["order_id"], 100, 30)
    assert "example.org" not in json.dumps(diff)


@pytest.mark.parametrize(
    ("name", "count"),
    [("has_amount", 20), ("is_positive", 30), ("returns_keys", 30), ("returns_ones", 30)],
)
def test_explain_finds_the_rows_and_where_they_concentrate(held, name, count):
    rows = explained(held, name)["rows"]

    assert (rows["count"], rows["total"]) == (count, 300)
    assert [(each["column"], each["value"]) for each in rows["concentrations"]] == [("State", "RJ")]
    assert rows["examples"][0]["values"]["order_id"] == "10"


def test_explain_names_the_owner_and_a_command_that_works(held):
    text = held.vouch("explain", "has_amount").stdout

    assert "Owner: finance." in text
    assert "State is RJ: 100% of them, and 10% of all rows" in text
    assert "vouch waive has_amount --by NAME --reason TEXT" in text
    assert explained(held, "fct_orders_rows_kept")["rows"]["count"] == 100
    assert "Did you mean has_amount?" in held.vouch("explain", "has_amuont").stderr


def test_a_restricted_value_is_shown_only_on_request(held):
    written = held.path / "rows.csv"
    shown = [
        json.dumps(held.summary),
        held.vouch("status").stdout,
        (held.warehouse / "report.html").read_text(),
        held.vouch("diff", "fct_orders", "--output", written).stdout,
        written.read_text(),
        *(json.dumps(explained(held, name)) for name in CHECKS),
    ]

    assert [text[:80] for text in shown if "example.org" in text] == []
    assert len(read_rows(written)) == 130
    assert "lost@example.org" in held.vouch("explain", "renames", "--show-restricted").stdout
    assert "lost@example.org" in held.vouch("diff", "--show-restricted").stdout


def test_our_warehouse_traces_rows_to_their_lines(published_olist, tmp_path):
    shutil.copytree(published_olist, tmp_path / "olist", symlinks=True)
    warehouse, items = tmp_path / "olist/warehouse", tmp_path / "olist/data/order_items.csv"
    rows = read_rows(items)
    for row in rows[100:103]:
        row["price"] = f"-{row['price']}"
    write_rows(items, rows)
    build(warehouse, "--data", items.parent, exits=1)

    def answer(*arguments):
        return json.loads(vouch(*arguments, "--warehouse", warehouse, "--json").stdout)

    (check,) = answer("explain", "assert_no_negative_prices_or_freight")["checks"]
    (diff,) = answer("diff", "fct_order_items")["relations"]

    origins = [origin for row in check["rows"]["examples"] for origin in row["origins"]]
    assert origins == [f"order_items.csv:{line}" for line in (102, 103, 104)]
    assert any(command.startswith("vouch withdraw 2 ") for command in check["commands"])
    assert (diff["changed"], diff["columns"]["price_brl"]) == (3, 3)
