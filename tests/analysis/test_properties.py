"""Which YAML file a model's suggested tests go into, and in what form."""

import pytest
import yaml

from consumers import write
from vouch.analysis.suggest.properties import edits_for
from vouch.core.project import Project
from vouch.core.suggestions import Advice, Law, ModelFile, Suggestion

LAW = Law(
    "m", "sign", ("fee",), "fee is\nfine", "in_range", {"column_name": "fee", "min": 0}, name="s"
)
OTHERS = "models: [{name: other}]"


def edits(folder, files, *, is_versioned=False):
    write(folder, {"dbt_project.yml": "name: shop"} | files)
    model = ModelFile("m", "models/m.sql", "", is_versioned)
    advice = Advice("m", True, model, 1, [Suggestion(LAW, "m_s", "", [])], [], 1, 0, 1)
    return {
        edit.path.name: yaml.safe_load(edit.after) for edit in edits_for(Project(folder), [advice])
    }


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({}, "m.yml"),
        ({"models/schema.yaml": OTHERS}, "schema.yaml"),
        ({"models/other.yml": OTHERS, "models/other.sql": ""}, "m.yml"),
        ({"models/_sources.yml": "sources: []"}, "m.yml"),
        ({"models/_models.yml": OTHERS, "models/m.yml": "metrics: []"}, "m.yml"),
    ],
)
def test_a_model_without_an_entry_gets_one_where_its_neighbours_have_theirs(
    tmp_path, files, chosen
):
    assert list(edits(tmp_path, files)) == [chosen]


def test_arguments_stand_beside_the_name_where_the_project_asks_for_that(tmp_path):
    flags = {"flags": {"require_generic_test_arguments_property": False}}

    (entry,) = edits(tmp_path, {"dbt_project.yml": flags})["m.yml"]["models"]

    assert entry["data_tests"] == [
        {"vouch.in_range": {"name": "m_s", "column_name": "fee", "min": 0}}
    ]


def test_a_versioned_model_is_left_alone(tmp_path):
    assert edits(tmp_path, {}, is_versioned=True) == {}
