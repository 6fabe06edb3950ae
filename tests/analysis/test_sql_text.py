"""Comments, strings and quoted names are not SQL's words, and unreadable SQL is treated with care."""

import pytest

from vouch.analysis.sql_text import inserted_into, is_table_name, mentions, passes_rows_on

INPUT = "{{ ref('orders') }}"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            f"{{{{ config(materialized='view') }}}} {{# join #}} select * from {INPUT} -- where",
            True,
        ),
        (f"select 'a join' as \"group\", sum(net) over () as whole from {INPUT}", True),
        ("with a as (from {{ source('shop', 'orders') }}) select id from a", True),
        (f"select '--' as dashes from {INPUT} where id > 0", False),
        (f"select * from {INPUT}, range(2)", False),
        (f"select string_agg(id) from {INPUT}", False),
        (f"select unnest(tags) from {INPUT}", False),
        (f"select distinct id from {INPUT}", False),
        (f"select * from {INPUT} using sample 5", False),
        (f"select * from {INPUT} union all select * from {INPUT}", False),
        (f"select * from {INPUT} {{{{ recent() }}}}", False),
        (f"select * from {INPUT} {{% if true %}}{{% endif %}}", False),
        (f"{{% do log('') %}} select * from {INPUT}", False),
        (f"select (( from {INPUT}", False),
    ],
)
def test_whether_a_model_passes_its_rows_on(code, expected):
    assert passes_rows_on(code) is expected


def test_a_column_is_named_only_by_an_identifier():
    found = mentions("select t.Net, \"unit price\", 'tax' from t -- gross, except")

    named = [c for c in ("net", "Unit Price", "price", "tax", "gross") if found.names(c)]

    assert named == ["net", "Unit Price"]
    assert not found.reads_whole_rows


@pytest.mark.parametrize(
    "sql",
    [
        "from a except from b",
        "from a natural join b",
        "select distinct /* all */ * from a",
        "select *, count(*) from a group\nby all",
        "from a where columns('_at$') is null",
        "select hash(a) from a",
    ],
)
def test_some_sql_reads_columns_that_it_does_not_name(sql):
    assert mentions(sql).reads_whole_rows


def test_unreadable_sql_may_read_anything():
    found = mentions("select 'unclosed")

    assert found.names("net")
    assert found.reads_whole_rows


def test_a_file_or_a_query_is_not_a_table():
    tables = ["orders", '"my ""db"""."main".orders']
    others = ["'orders.csv'", "read_csv('orders.csv')", "(from orders)", "'unclosed"]

    assert list(filter(is_table_name, tables + others)) == tables


def test_the_tables_that_sql_inserts_into():
    sql = """insert into "my db".quality.runs(a) select 'insert into x'; INSERT INTO b select 1"""

    assert inserted_into(sql) == {'"my db".quality.runs', "b"}
