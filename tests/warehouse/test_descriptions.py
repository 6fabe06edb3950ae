"""Every mart column is described, wherever an analyst meets it."""

import pyarrow.parquet
import pytest

from support import query
from vouch.analysis.coverage import Judge
from vouch.dbt_bridge.graph import Graph
from vouch.engines.duckdb import connect
from vouch.publish.copying import copy_tables
from vouch.publish.parquet import export

COMMENTS = (
    "select table_name, column_name, comment from duckdb_columns() where schema_name = 'marts'"
)
UNITS = {
    "_brl": "in BRL",
    "_usd": "in USD",
    "_arr": "currency a year",
    "_at": "in UTC",
    "_cm": "in centimetres",
    "_g": "in grams",
    "_change": "as a share",
}


@pytest.fixture
def graph(demo_project):
    return Graph.read(demo_project / "target")


@pytest.fixture
def published(published_olist):
    return published_olist / "warehouse" / "published.duckdb"


def described(graph):
    return {
        (node["name"], name): column
        for node in graph.nodes.values()
        if node["resource_type"] == "model" and node["schema"] == "marts"
        for name, column in node["columns"].items()
    }


def test_a_description_gives_the_unit_and_what_null_means(graph):
    columns = described(graph)

    for (mart, name), column in columns.items():
        text = " ".join(column["description"].split())
        unit = next((unit for ending, unit in UNITS.items() if name.endswith(ending)), "")
        is_never_null = any(each["type"] == "not_null" for each in column["constraints"])
        assert text and unit in text, f"{mart}.{name} should say {unit}"
        assert is_never_null or "NULL" in text, f"{mart}.{name} does not say what NULL means"
    assert len(columns) > 200


def test_a_column_without_a_description_is_a_gap_only_where_they_are_required(graph):
    orders = graph.nodes["model.vouch.fct_orders"]
    orders["columns"]["is_late"]["description"] = " "

    (gap,) = Judge(graph).models()["model.vouch.fct_orders"].gaps
    assert gap.startswith("description: Describe is_late,")

    for meta in (orders["meta"], orders["config"]["meta"]):
        meta.pop("require_descriptions", None)
    assert Judge(graph).models()["model.vouch.fct_orders"].gaps == []


def test_the_published_file_has_each_description_as_a_comment(graph, published):
    columns, comments = described(graph), query(published, COMMENTS)

    assert len(comments) > 150
    assert comments == [
        (mart, name, " ".join(columns[mart, name]["description"].split()))
        for mart, name, _ in comments
    ]
    assert (
        query(published, "from duckdb_tables() where schema_name = 'marts' and comment is null")
        == []
    )


def test_the_export_has_them_as_field_metadata(published, tmp_path):
    export(published, tmp_path)

    for mart, name, comment in query(published, COMMENTS):
        field = pyarrow.parquet.read_schema(tmp_path / f"{mart}.parquet").field(name)
        assert field.metadata[b"description"].decode() == comment
    months = pyarrow.parquet.read_table(tmp_path / "fct_revenue_monthly.parquet")
    assert [tuple(row.values()) for row in months.to_pylist()] == query(
        published, "from marts.fct_revenue_monthly"
    )


@pytest.mark.parametrize("keep_views", [True, False])
def test_a_view_keeps_its_comments_when_it_is_copied(tmp_path, keep_views):
    with connect(tmp_path / "work.duckdb") as connection:
        connection.execute("""
            create schema marts;
            create view marts.days as select 1 as "Día";
            comment on column marts.days."Día" is 'It''s a day.'
        """)

    copy_tables(tmp_path / "work.duckdb", str, tmp_path / "copy.duckdb", keep_views)

    assert query(tmp_path / "copy.duckdb", COMMENTS) == [("days", "Día", "It's a day.")]
