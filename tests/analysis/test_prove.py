"""`vouch prove` on projects that have never seen vouch. The merge gate's test runs it on ours."""

import json

import pytest
import yaml

from consumers import make_consumer, make_project, write
from support import dbt, vouch
from vouch.engines.duckdb import connect

ORDERS = """{{ config(materialized='table') }}
select
    n as order_id,
    n % 7 as customer_id,
    ['placed', 'delivered'][n % 2 + 1] as status,
    (n % 90 + 10)::decimal(10, 2) as amount,
    date '2026-01-01' + (n % 200)::int as ordered_on
from {{ source('raw', 'numbers') }}
"""
FCT_ORDERS = """{{ config(materialized='table') }}
select
    *,
    case when order_id = 31416 then 264 else order_id % 2 + 6 end as weight,
    case when order_id = 27182 then 'rare' else 'usual' end as kind
from {{ ref('orders') }}
"""
SINGULAR = {
    "tautology": "select * from {{ ref('orders') }} where amount < 0 and amount > 0",
    "wrong_case": "select * from {{ ref('orders') }} where status = 'Delivered' and ordered_on is null",
    "right_case": "select * from {{ ref('orders') }} where status = 'delivered' and ordered_on is null",
    "failing_already": "select * from {{ ref('orders') }} where amount >= 99",
    "through_a_view": "select * from {{ ref('big_orders') }} where amount > 1000",
    "needs_a_fixture": "select order_id from {{ ref('orders') }} where status = 'refunded' and amount > 0",
    "whole_table": "select 1 from {{ ref('orders') }} having count(*) < 50000",
    "from_a_file": "select * from {{ source('raw', 'regions') }} where code is null",
}
COLUMNS = [
    {"name": "order_id", "data_tests": [{"unique": {"name": "order_id_unique"}}]},
    {
        "name": "amount",
        "data_tests": [
            {"not_null": {"name": "low_limit", "config": {"limit": 5, "error_if": ">10"}}},
            {"not_null": {"name": "high_threshold", "config": {"error_if": ">100"}}},
        ],
    },
]
FIXTURE = {
    "check": "needs_a_fixture",
    "given": {
        "orders": [{"order_id": 1, "status": "refunded", "amount": 5}, {"order_id": 2, "amount": 5}]
    },
    "findings": [{"order_id": 1}],
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory, repository):
    regions = {"name": "regions", "config": {"external_location": "regions.csv"}}
    files = {
        "regions.csv": "code\nnorth\nsouth\n",
        "models/orders.sql": ORDERS,
        "models/big_orders.sql": "select * from {{ ref('orders') }} where amount > 50",
        "models/fct_orders.sql": FCT_ORDERS,
        "models/_.yml": {
            "sources": [
                {"name": "raw", "schema": "main", "tables": [{"name": "numbers"}, regions]}
            ],
            "models": [{"name": "orders", "columns": COLUMNS}],
        },
        ".dbtignore": "tests/fixtures/*.yml",
        "tests/fixtures/orders.yml": [FIXTURE],
    }
    files |= {f"tests/{name}.sql": sql for name, sql in SINGULAR.items()}
    # The package is installed only so that the declarations it suggests can be pasted in.
    folder = make_consumer(tmp_path_factory.mktemp("shop"), repository, files)
    with connect(folder / "shop.duckdb") as connection:
        connection.execute("create table numbers as select range as n from range(1, 50001)")
    assert dbt(folder, "run").returncode == 0
    return folder


def prove(project, *arguments):
    done = vouch("prove", "--project-dir", project, "--json", *arguments)
    return done, json.loads(done.stdout)


@pytest.fixture(scope="module")
def proof(shop):
    before = (shop / "shop.duckdb").read_bytes()
    done, document = prove(shop)
    assert (shop / "shop.duckdb").read_bytes() == before
    return done, document


def test_exactly_the_checks_that_cannot_fail_are_unproved(proof):
    done, document = proof

    left = {c["check_name"]: c["status"] for c in document["checks"] if c["status"] != "proved"}

    assert left == dict.fromkeys(["tautology", "wrong_case", "low_limit"], "unproved")
    assert len(document["checks"]) == len(SINGULAR) + 3
    assert done.returncode == 1


def test_a_sample_makes_no_check_fail_by_itself(proof):
    done, document = proof

    caught = {(f["relation"], f["column"], f["fault"]): f["caught_by"] for f in document["faults"]}

    assert "into a sample" in done.stderr
    assert "order_id_unique" in caught["orders", None, "repeated_row"]
    assert caught["orders", "customer_id", "orphan"] == []


def test_it_is_repeatable(shop, proof):
    assert prove(shop)[1] == proof[1]


def test_a_survivor_comes_with_a_declaration_that_catches_it(shop, proof):
    survivors = [f for f in proof[1]["faults"] if f["relation"] == "fct_orders"]
    declarations = "\n".join(sorted({fault["declaration"] or "" for fault in survivors}))
    assert len(survivors) > 15
    assert not any(fault["caught_by"] for fault in survivors)
    # Each is in one row of 50,000, which the sample lacks.
    assert "column_name: weight, min: 0, allow_null" in declarations
    assert "values: [usual]" not in declarations

    tests = yaml.safe_load(declarations)
    write(shop, {"models/pasted.yml": {"models": [{"name": "fct_orders", "data_tests": tests}]}})
    _, after = prove(shop, "--select", "fct_orders")

    assert dbt(shop, "test", "--select", "fct_orders").returncode == 0
    assert [
        (f["fault"], f["column"])
        for f in after["faults"]
        if f["relation"] == "fct_orders" and not f["caught_by"]
    ] == [("hundredfold", "weight")]


def test_an_error_is_never_a_catch(tmp_path):
    files = {
        "models/m.sql": "{{ config(materialized='table') }} select '1' as code",
        "tests/broken.sql": "select no_such_column from {{ ref('m') }}",
        "tests/crashes.sql": "select 1 from {{ ref('m') }} where abs(code::int) > 1",
        "tests/misled.sql": "select * from {{ ref('m') }} where code is null",
        ".dbtignore": "tests/fixtures/*.yml",
        "tests/fixtures/m.yml": [
            {"check": "misled", "given": {"m": [{"code": "1"}]}, "findings": [{"code": "1"}]}
        ],
    }
    dbt(make_project(tmp_path, files), "run")

    checks = {check["check_name"]: check["status"] for check in prove(tmp_path)[1]["checks"]}

    assert checks == {"broken": "error", "crashes": "unproved", "misled": "error"}
