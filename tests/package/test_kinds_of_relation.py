"""Tests on what is not a plain table with a key: ephemeral models, filters and long names."""

import pytest

from consumers import make_consumer, run_results, sql
from support import dbt

ROWS = """
    select id, cast(weight as float8) as weight, cast(price as decimal(9, 2)) as price
    from (values (1, '2.5', 1), (2, 'NaN', 1), (3, '2.5', -1)) as given (id, weight, price)
"""
LONG = "a_column_with_a_name_that_leaves_no_room_for_a_flag_number_"
LONG_NAMES = f"""
    with given as (select 1 as {LONG}1, cast(null as integer) as {LONG}2)
    {{{{ vouch.apply_rules('given', key='{LONG}1', rules=[vouch.required('{LONG}1'), vouch.required('{LONG}2')]) }}}}
"""
FAILURES = {
    "holds": ("vouch.holds", {"expression": "weight > 0 and price > 0"}, 2),
    "window": ("vouch.holds", {"expression": "weight > 0 and lag(id, 1, 0) over (order by id) < id"}, 1),
    "assertions": ("vouch.assertions", {"conditions": {"heavy": "weight > 0", "paid": "price > 0"}}, 2),
    "range": ("vouch.in_range", {"column_name": "weight", "min": 0}, 1),
    "key": ("vouch.unique_key", {"column_name": "price"}, 2),
    "sequence": ("vouch.in_sequence", {"column_name": "price", "order_by": "id", "operator": ">="}, 1),
    "outliers": ("vouch.no_outliers", {"column_name": "weight"}, 1),
    "metric": ("vouch.metric", {"column_name": "weight", "measure": "min", "min": 0}, 1),
    "rows": ("vouch.same_rows", {"to": "ref('stored')", "to_where": "id > 1", "columns": ["id"]}, 1),
}  # fmt: skip


def checks_on(name, **config):
    return [
        {test: {"name": f"{name}_{label}", "arguments": arguments, "config": config}}
        for label, (test, arguments, _) in FAILURES.items()
    ]


@pytest.fixture(scope="module")
def shop(tmp_path_factory, repository, new_database):
    all_columns = {"vouch.same_rows": {"name": "all_columns", "arguments": {"to": "ref('stored')"}}}
    types = {
        "name": "types",
        "arguments": {"columns": {"price": "decimal(9, 2)", "weight": "double"}},
    }
    filtered = [
        *checks_on("filtered", where="id < 9"),
        {"vouch.has_columns": types | {"config": {"where": "id < 9"}}},
    ]
    models = [
        {"name": "passing_through", "data_tests": [*checks_on("ephemeral"), all_columns]},
        {"name": "stored", "data_tests": filtered},
    ]
    files = {
        "models/stored.sql": ROWS,
        "models/passing_through.sql": "{{ config(materialized='ephemeral') }}" + ROWS,
        "models/long_names.sql": LONG_NAMES,
        "models/tests.yml": {"models": models},
    }
    folder = make_consumer(
        tmp_path_factory.mktemp("kinds"), repository, files, database=new_database()
    )
    before_any_build = dbt(folder, "compile", "--exclude", "all_columns")
    assert before_any_build.returncode == 0, before_any_build.stdout
    dbt(folder, "build")
    return folder


@pytest.mark.parametrize("relation", ["ephemeral", "filtered"])
@pytest.mark.parametrize("label", FAILURES)
def test_the_same_rows_fail_with_or_without_known_types(shop, relation, label):
    result = run_results(shop)[f"{relation}_{label}"]

    assert (result["status"], result["failures"]) == ("fail", FAILURES[label][2]), result["message"]


def test_a_filtered_test_still_knows_its_types(shop):
    results = run_results(shop)

    assert "typeof" not in results["filtered_holds"]["compiled_code"]
    assert results["types"]["status"] == "pass", results["types"]["message"]


def test_without_a_key_a_finding_shows_the_row_and_nothing_more(shop):
    query = run_results(shop)["ephemeral_sequence"]["compiled_code"]

    assert sql(shop, query)[0][0].startswith('{"id":3,"weight":2.5,"price":-1')
    assert "vouch" not in sql(shop, query)[0][0]


def test_same_rows_asks_for_the_columns_of_an_ephemeral_model(shop):
    assert "give `columns`" in run_results(shop)["all_columns"]["message"]


def test_flags_stay_apart_when_their_names_are_long(shop):
    assert sql(shop, "select * from main.long_names")[0][2:5] == (False, True, False)
