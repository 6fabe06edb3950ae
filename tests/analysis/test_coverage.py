"""`vouch coverage`, on this project and on one that has never seen vouch."""

import json
import shutil

import pytest

from consumers import make_project, write
from support import dbt, edit, vouch
from vouch.analysis.coverage import Judge
from vouch.dbt_bridge.graph import Graph

OWNED = {"meta": {"owner": "data"}}
# Stand-ins with the real tests' names, which is all that coverage reads.
PACKAGES = {
    "dbt_utils": ["equal_rowcount", "expression_is_true"],
    "dbt_expectations": [
        "expect_column_pair_values_to_be_equal",
        "expect_column_mean_to_be_between",
    ],
}
SAME_COUNT = {
    "dbt_utils.equal_rowcount": {"arguments": {"compare_model": "source('shop', 'orders')"}}
}
KEY = [{"name": "id", "data_tests": ["unique", "not_null"]}]
MODELS = [
    {
        "name": "done",
        "config": {
            "meta": {
                "owner": "data",
                "plausibility_review": {"by": "finance", "date": "2026-09-01"},
            }
        },
        "columns": KEY,
        "data_tests": [SAME_COUNT, "dbt_utils.expression_is_true"],
    },
    {"name": "passed_on", "config": OWNED, "data_tests": [SAME_COUNT]},
    {"name": "unchecked", "config": OWNED},
    {"name": "filtered", "config": OWNED, "data_tests": [SAME_COUNT]},
    {
        "name": "fct_excused",
        "config": {"meta": {"not_applicable": {"source": "It is typed in.", "row_count": " "}}},
        "columns": [
            {
                "name": "id",
                "data_tests": ["unique", "dbt_expectations.expect_column_mean_to_be_between"],
            }
        ],
        "data_tests": ["dbt_expectations.expect_column_pair_values_to_be_equal"],
    },
]


@pytest.fixture(scope="module")
def foreign(tmp_path_factory):
    source = {
        "name": "shop",
        "config": {
            "loaded_at_field": "at",
            "freshness": {"warn_after": {"count": 1, "period": "day"}},
        },
        "tables": [{"name": "orders"}],
    }
    files = {
        "models/done.sql": "select * from {{ source('shop', 'orders') }}",
        "models/passed_on.sql": "-- where it goes\nselect id as order_id from {{ ref('done') }}",
        "models/unchecked.sql": "select * from {{ ref('done') }}",
        "models/filtered.sql": "select * from {{ ref('done') }} where id > 0",
        "models/fct_excused.sql": "select 1 as id",
        "models/_.yml": {"sources": [source], "models": MODELS},
    }
    for package, tests in PACKAGES.items():
        files[f"dbt_packages/{package}/dbt_project.yml"] = {"name": package}
        files[f"dbt_packages/{package}/macros/tests.sql"] = "".join(
            f"{{% test {name}(model) %}}{{{{ kwargs }}}}{{% endtest %}}" for name in tests
        )
    return make_project(tmp_path_factory.mktemp("foreign"), files)


def coverage(project, *arguments):
    done = vouch("coverage", "--project-dir", project, "--json", *arguments)
    return done.returncode, {model["name"]: model for model in json.loads(done.stdout)["models"]}


def lacking(model):
    return [gap.partition(":")[0] for gap in model["gaps"]]


def test_our_own_models_have_no_gaps(demo_project):
    judge = Judge(Graph.read(demo_project / "target"))

    assert len(judge.models()) > 40
    assert [model for model in judge.models().values() if model.gaps or model.review] == []
    assert not any(judge.source_gaps().values())


def test_it_names_each_gap_of_another_project(foreign):
    before = sorted(foreign.rglob("*"))

    code, models = coverage(foreign)

    assert code == 1
    assert {name: lacking(model) for name, model in models.items()} == {
        "done": [],
        "passed_on": [],
        "unchecked": ["source"],
        "filtered": ["key_nulls", "uniqueness", "column", "row"],
        "fct_excused": [
            "not_applicable",
            "freshness",
            "key_nulls",
            "row_count",
            "column",
            "owner",
            "contract",
        ],
    }
    assert {
        s: {b: n for b, n in row.items() if n} for s, row in models["done"]["matrix"].items()
    } == {
        "column": {"absolute": 1},
        "row": {"absolute": 1},
        "aggregate": {"absolute": 1, "source": 1, "human": 1},
    }
    assert sorted(foreign.rglob("*")) == before


def test_it_can_be_limited_to_what_changed(foreign, tmp_path):
    project = shutil.copytree(foreign, tmp_path / "project")
    dbt(project, "parse")
    assert coverage(project, "--state", project / "target") == (0, {})

    write(project, {"models/added.sql": "select 1 as id"})
    edit(project / "models/_.yml", "  - dbt_utils.expression_is_true\n", "")

    assert sorted(coverage(project, "--state", project / "target")[1]) == [
        "added",
        "done",
        "passed_on",
        "unchecked",
    ]
