"""What the package reads from a project that declares nothing: marts, keys and habits."""

import pytest

from vouch.dbt_bridge.macros import Macros


class Graph(dict):
    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return self[name]


def model(name, *, folder="models", package="shop", reads=(), code="", **config):
    return {
        "unique_id": f"model.{name}",
        "resource_type": "model",
        "name": name,
        "package_name": package,
        "fqn": [package, folder, name],
        "config": {"materialized": "view", "meta": {}} | config,
        "depends_on": {"nodes": [f"model.{parent}" for parent in reads]},
        "columns": {},
        "raw_code": code,
    }


def generic(name, config=None, **arguments):
    return {
        "unique_id": f"test.{name}.{arguments}",
        "attached_node": "model.m",
        "config": {"meta": {}} | (config or {}),
        "test_metadata": {"name": name, "kwargs": arguments},
    }


def macros(*nodes):
    package = Macros(Graph(nodes={node["unique_id"]: node for node in nodes}))
    package.context["project_name"] = "shop"
    return package


@pytest.mark.parametrize(
    ("models", "published"),
    [
        ([model("a"), model("b", folder="marts"), model("dim_c", reads=["b"])], ["b", "dim_c"]),
        ([model("a"), model("b", reads=["a"]), model("c", materialized="ephemeral")], ["b"]),
        ([model("a"), model("fct_audit", package="other", reads=["a"])], ["a"]),
        ([model("fct_a", package="other"), model("b", package="other")], ["fct_a"]),
        ([model("fct_a", meta={"publish": False}), model("b", meta={"publish": True})], ["b"]),
    ],
)
def test_what_is_published(models, published):
    assert macros(*models)._published_ids() == [f"model.{name}" for name in published]


OURS = {"meta": {"vouch": {"kind": "unique_key", "columns": ["a", "b"]}}}


@pytest.mark.parametrize(
    ("tests", "key"),
    [
        ([generic("unique", column_name="email"), generic("unique", column_name="ID")], ["id"]),
        ([generic("unique_combination_of_columns", combination_of_columns=["a", "b"])], ["a", "b"]),
        ([generic("expect_compound_columns_to_be_unique", column_list=["a", "b"])], ["a", "b"]),
        ([generic("expect_column_values_to_be_unique", column_name="a")], ["a"]),
        ([generic("unique_key", OURS)], ["a", "b"]),
        ([generic("unique", {"where": "is_current"}, column_name="id")], []),
        ([generic("expect_column_values_to_be_unique", column_name="a", row_condition="b")], []),
        ([generic("expect_column_unique_value_count_to_be_between", column_name="a")], []),
        ([generic("not_null", column_name="id")], []),
    ],
)
def test_the_key_comes_from_tests_of_all_rows(tests, key):
    node = model("m")

    assert macros(node, *tests)._declarations(node)["key"] == key


def test_a_grain_comes_before_a_constraint_and_that_before_a_test():
    test = generic("unique", column_name="id")
    columns = {"a": {"name": "a", "constraints": [{"type": "primary_key"}]}}
    constrained = model("m") | {"columns": columns}
    declared = model("m", meta={"grain": "b"}) | {"columns": columns}

    assert macros(constrained, test)._declarations(constrained)["possible_keys"] == [["a"], ["id"]]
    assert macros(declared, test)._declarations(declared)["possible_keys"] == [["b"]]


@pytest.mark.parametrize(
    ("code", "habits"),
    [
        ("select ROW_NUMBER() over (order by f(a), b) AS sk, x as y from t", {"ranks": ["sk"]}),
        ("select cast(rank() over w as int) as place from t", {"ranks": ["place"]}),
        ("select {{ dbt.current_timestamp() }} as built, a as b from t", {"clocked": ["built"]}),
        ("select cast(now() as date) as today, a as b from t", {"clocked": ["today"]}),
        ("select datediff('day', a, current_date) as age from t", {"clocked": ["age"]}),
        ("select date_diff(current_date, a, day) as age, b as c from t", {"clocked": ["age"]}),
        ("select now() built, amount as paid from t", {}),
        ("select a as b from t -- current_date as b, where status", {}),
        ("select a from t where day > current_date - 30", {"has_window": True, "has_filter": True}),
        ("select a from t where day > b - interval '1 day'", {"has_window": True}),
        ("select a from t where shipped_at is null", {"has_filter": True}),
        ("select a from t where a is not null group by status", {}),
        ("select count(*) filter (where is_paid) as n from t", {}),
        ("select a from t {% if is_incremental() %} where a > (select max(a)) {% endif %}", {}),
    ],
)
def test_what_the_sql_says_will_change(code, habits):
    node = model("m", code=code)

    found = macros(node)._habits(node)

    assert {name: value for name, value in found.items() if value} == habits
