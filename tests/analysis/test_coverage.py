"""`vouch coverage`, on this project and on one that has never seen vouch."""

import json
import shutil

import pytest
import yaml

from consumers import make_project, write
from support import dbt, edit, vouch
from vouch.analysis.coverage import Judge
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.dbt_bridge.graph import Graph
from vouch.workflows.coverage import measure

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


def test_a_baseline_lets_old_gaps_pass_and_only_shrinks(foreign, tmp_path):
    project = shutil.copytree(foreign, tmp_path / "project")
    file, where = project / "coverage_baseline.yml", Location(project_dir=project)

    recorded = vouch("coverage", "--baseline", "--project-dir", project)

    assert recorded.returncode == 0, recorded.stderr
    assert "No new gaps, and 13 in coverage_baseline.yml." in recorded.stdout
    assert "\nunchecked: [source]\n" in file.read_text()

    write(project, {"models/filtered.sql": "select * from {{ ref('done') }}"})
    (project / "models/fct_excused.sql").unlink()
    assert measure(where, None, record=False).closed == 4
    assert list(yaml.safe_load(file.read_text())) == ["fct_excused", "shop.orders", "unchecked"]

    shutil.copy(foreign / "models/filtered.sql", project / "models")
    reopened = measure(where, None, record=True)
    assert [gap.relation for gap in reopened.failing] == ["filtered"] * 4
    assert list(yaml.safe_load(file.read_text())) == ["shop.orders", "unchecked"]


def test_a_damaged_baseline_is_refused(tmp_path):
    make_project(tmp_path, {"coverage_baseline.yml": "orders: all"})

    with pytest.raises(Refusal, match="`orders` must have a list"):
        measure(Location(project_dir=tmp_path), None, record=False)


def test_many_gaps_are_led_by_those_that_reach_analysts(tmp_path):
    files = {f"models/a_draft_{number}.sql": "select 1 as id" for number in range(60)} | {
        "models/stg_orders.sql": "select 1 as id",
        "models/fct_orders.sql": "select id from {{ ref('stg_orders') }} where id > 0",
        "models/dim_days.sql": "select id from {{ ref('fct_orders') }} group by id",
    }

    done = vouch("coverage", "--project-dir", make_project(tmp_path, files))

    lines = done.stdout.splitlines()
    assert (done.returncode, len(lines)) == (1, 11)
    assert [line.split(":")[0].strip() for line in lines[1:4]] == [
        "fct_orders",
        "dim_days",
        "stg_orders",
    ]
    assert "uniqueness" in lines[1] and lines[1].endswith("(published, feeds 1 published)")
    assert lines[-2] == "569 gaps."
