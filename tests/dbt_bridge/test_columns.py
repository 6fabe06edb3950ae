"""A test that reads columns while it compiles keeps its SQL for as long as they stay the same."""

from bridge_kit import column, run

from consumers import make_project, sql

SOURCES = {"sources": [{"name": "main", "tables": [{"name": "sales"}, {"name": "later"}]}]}
HAS_TEXT = """
    {% set sales = source('main', 'sales') %}
    {% set types = adapter.get_columns_in_relation(sales) | map(attribute='dtype') | map('lower') | list %}
    select 1 where {{ 'integer' not in types }}
"""
EXISTS = """
    {% set later = source('main', 'later') %}
    select 1 where {{ adapter.get_relation(later.database, later.schema, later.name) is not none }}
"""
FILES = {"models/_.yml": SOURCES, "tests/has_text.sql": HAS_TEXT, "tests/exists.sql": EXISTS}
SALES = "create schema if not exists main; create table main.sales as select 1 as id"


def failing(project):
    """The tests that fail, and what dbt was started for."""
    results, done = run(project)
    statuses = column(results, "dbt_status")
    assert set(statuses.values()) <= {"pass", "fail"}, results
    return (
        {name for name, status in statuses.items() if status == "fail"},
        [step for step in ("Compiling", "Handing") if step in done.stderr],
    )


def test_it_is_compiled_again_before_any_verdict_and_the_hooks_run_once(tmp_path, new_database):
    hooks = {"on-run-start": "insert into main.starts values (1)"}
    project = make_project(tmp_path, FILES, new_database(), **hooks)
    sql(project, f"{SALES}; create table main.starts (n integer)")
    assert failing(project) == (set(), ["Compiling"])
    assert failing(project) == (set(), [])

    sql(project, "alter table main.sales alter id type text; create table main.later (id integer)")

    assert failing(project) == ({"has_text", "exists"}, ["Compiling"])
    assert sql(project, "select count(*) from main.starts") == [(3,)]


def test_columns_that_a_hook_changes_are_read_after_it(tmp_path, new_database):
    hooks = {"on-run-start": "alter table main.sales alter id type text"}
    project = make_project(tmp_path, FILES, new_database(), **hooks)
    sql(project, SALES)

    assert failing(project) == ({"has_text"}, ["Compiling", "Handing"])


def test_the_columns_of_a_file_behind_a_view_count(tmp_path):
    project, file = make_project(tmp_path, FILES), tmp_path / "sales.parquet"
    sql(project, f"copy (select 1 as id) to '{file}'; create view sales as from '{file}'")
    assert failing(project) == (set(), ["Compiling"])

    sql(project, f"copy (select 'one' as id) to '{file}'")

    assert failing(project) == ({"has_text"}, ["Compiling"])
