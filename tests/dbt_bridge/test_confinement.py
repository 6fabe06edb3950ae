"""Which of a project's statements a review runs."""

import pytest

from vouch.dbt_bridge.review.confinement import ADD_QUERY, Confinement
from vouch.dbt_bridge.review.trial import WAIT_FOR_TESTS

OWN = '"shop"."vouch_review_1_head_0"."orders"'


@pytest.mark.each_dbt
def test_the_patches_of_a_review_fit_the_supported_releases():
    assert ADD_QUERY.find() and WAIT_FOR_TESTS.find()


@pytest.mark.parametrize(
    "sql",
    [
        f"/* {{'app': 'dbt'}} */ create table {OWN} as (select * from raw.orders);",
        f'alter table {OWN} rename to "orders__dbt_backup"',
        f"delete from {OWN} where id in (select id from raw.gone); create index on {OWN} (id)",
        f"insert into {OWN} select 1 on conflict (id) do update set n = 1",
        f"comment on table {OWN} is $dbt$ delete from raw.orders; $dbt$",
        'create temporary table "t__dbt_tmp1" as select 1; drop table if exists "t__dbt_tmp1" cascade',
        "select 'it''s; drop table raw.orders', \"update\" from raw.orders for update",
        "create temp table pad (n int); insert into pad values (1); drop table pad",
        "begin; set local jit = off; commit;",
    ],
)
def test_on_postgres_it_reads_anything_and_writes_its_own(sql):
    assert Confinement("postgres", "vouch_review_1").confined(sql) == sql


@pytest.mark.parametrize(
    "sql",
    [
        f"insert into audit.log select count(*), '{OWN}' from {OWN}",
        f"insert into log (n) select count(*) from {OWN}",
        f"create or replace view reporting.orders as select * from {OWN}",
        f"with gone as (delete from raw.orders returning *) select * from gone, {OWN}",
        f"select * into archive.orders from {OWN}",
        f"update raw.orders set n = 1 from {OWN}",
        f"truncate {OWN}, raw.orders",
        f"alter table {OWN} set schema reporting",
        f"copy {OWN} to '/exports/orders.csv'",
        "-- vouch_review_1\ngrant select on all tables in schema analytics to analysts",
        "call archive_orders()",
        "do $$ begin delete from raw.orders; end $$",
    ],
)
def test_on_postgres_it_leaves_out_what_writes_elsewhere(sql):
    confinement = Confinement("postgres", "vouch_review_1")

    assert confinement.confined(f"{sql};") == ""
    assert confinement.confined(f"select 1; {sql}; select 2") == "select 1; select 2"
    assert len(confinement.left_out) == 1


def test_a_temporary_table_excuses_its_name_only_while_it_hides_the_real_one():
    confinement = Confinement("postgres", "vouch_review_1")
    confinement.confined("create temp table orders (id int)", "one connection")

    assert not confinement.confined("delete from orders", "another")
    assert confinement.confined("drop table orders", "one connection")
    assert not confinement.confined("drop table orders", "one connection")


@pytest.mark.parametrize(
    ("sql", "run"),
    [
        ("insert into audit.log values (1)", "insert into audit.log values (1)"),
        ("copy seeds from 'a.csv' (header true)", "copy seeds from 'a.csv' (header true)"),
        ("copy (from orders) to 'orders.csv'", ""),
        ("export database 'backup'", ""),
        ("attach 'lake.duckdb' as lake", "attach 'lake.duckdb' as lake\n(read_only)"),
        ("attach 'a.db' as a (type sqlite)", "attach 'a.db' as a (type sqlite, read_only)"),
        ("attach ':memory:' as pad", "attach ':memory:' as pad"),
    ],
)
def test_on_a_copy_of_duckdb_it_writes_no_other_file(sql, run):
    assert Confinement("duckdb", "vouch_review_1").confined(sql) == run
