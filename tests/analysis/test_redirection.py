import pytest

from vouch.analysis.prove.scratch.redirection import place_of, redirected, redirected_in_text

COPIES = {("raw", "orders"): "copy"}


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ('from "db"."raw"."orders" where x', 'from copy as "orders" where x'),
        ("from Raw.Orders left join b", 'from copy as "orders" left join b'),
        ("from a, raw.orders)", 'from a, copy as "orders")'),
        ("from raw.orders o", "from copy o"),
        ('join raw.orders as "O"', 'join copy as "O"'),
        ("select db.raw.orders.id, raw.orders.*", 'select "orders".id, "orders".*'),
        ("update db.raw.orders set x = 1", "update copy set x = 1"),
    ],
)
def test_a_table_keeps_its_name_as_an_alias(sql, expected):
    assert redirected(sql, COPIES) == expected


@pytest.mark.parametrize(
    "sql",
    [
        'from raw."Orders"',
        "from raw.orders_2, marts.orders",
        "select 'raw.orders' -- raw.orders",
    ],
)
def test_other_tables_texts_and_comments_stay(sql):
    assert redirected(sql, COPIES) == sql


def test_a_text_is_a_name_only_where_it_is_looked_up():
    sql = """select 'raw.orders', 1, 2 where to_regclass('"db"."raw"."orders"') = 'raw.orders'::regclass"""

    assert redirected_in_text(sql, COPIES) == (
        "select 'raw.orders', 1, 2 where to_regclass('copy') = 'copy'::regclass"
    )


def test_a_name_is_cut_as_postgres_cuts_it():
    assert place_of(f'db.raw."{"é" * 40}"') == ("raw", "é" * 31)
