"""Publishing on a real PostgreSQL server, with analysts reading meanwhile."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from vouch.core.errors import Refusal
from vouch.engines.postgres import connect
from vouch.publish.postgres import Table, locked, publish

MARTS = [Table(("shop", name), ("shop_published", name)) for name in ("orders", "payments")]
BOTH = """
    select count(*), min(orders.build), max(payments.build)
    from shop_published.orders inner join shop_published.payments using (id)
"""
SHAPES = {
    "same columns": "id, {build} as build",
    "a new column": "id, {build} as build, 'new' as note",
    "a new type": "id, cast({build} as numeric) as build",
}


def rebuild(database, build, orders=SHAPES["same columns"]):
    """As dbt does: whatever depends on a model goes with it."""
    database.query(f"""
        drop schema if exists shop cascade;
        create schema shop;
        create table shop.orders as
            select {orders.format(build=build)} from generate_series(1, 100) as id;
        create view shop.payments as select id, {build} as build from generate_series(1, 100) as id;
    """)


def publish_on(database, tables=MARTS, **options):
    with database.connect() as connection:
        publish(connection, tables, **options)


def columns(database, table="orders"):
    return database.query(f"""
        select attname, format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = 'shop_published.{table}'::regclass and attnum > 0 and not attisdropped
        order by attnum
    """)


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def waiting_process(database):
    waiting = """
        select pid from pg_stat_activity
        where wait_event_type = 'Lock' and datname = current_database()
    """
    return until(lambda: database.query(waiting))[0][0]


@pytest.fixture
def shop(postgres):
    """A database in which build 1 is published."""
    database = postgres.database()
    rebuild(database, 1)
    publish_on(database)
    return database


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv("VOUCH_PUBLISH_WAIT_SECONDS", "1")


@pytest.mark.parametrize("shape", SHAPES)
def test_grants_views_and_indexes_survive(shop, shape):
    shop.query("""
        grant select on shop_published.orders to public;
        create index by_build on shop_published.orders (build);
        create unique index by_id on shop_published.orders (id);
        create view public.mine as select max(id) as last_id from shop_published.orders;
    """)
    rebuild(shop, 2, SHAPES[shape])
    shop.query("delete from shop.orders where id > 90")

    publish_on(shop)

    assert shop.query(BOTH) == [(90, 2, 2)]
    assert shop.query("table public.mine") == [(90,)]
    assert shop.query("select has_table_privilege('public', 'shop_published.orders', 'select')")[0][
        0
    ]
    indexes = "select indexname from pg_indexes where tablename = 'orders' order by 1"
    assert shop.query(indexes) == [("by_build",), ("by_id",)]


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_a_transaction_keeps_its_publication_and_delays_none(shop, level, impatient):
    with shop.connect() as analyst:
        analyst.execute(f"begin isolation level {level}; select from shop_published.orders")
        rebuild(shop, 2)

        publish_on(shop)

        assert analyst.execute(BOTH).fetchall() == [(100, 1, 1)]
    assert shop.query(BOTH) == [(100, 2, 2)]


@pytest.mark.parametrize("shape", ["a new column", "a new type"])
def test_an_older_snapshot_sees_all_of_a_publication_that_changed_shape(shop, shape):
    refunds = Table(("shop", "payments"), ("shop_published", "refunds"))
    with shop.connect() as analyst:
        analyst.execute("begin isolation level repeatable read; select 1")
        rebuild(shop, 2, SHAPES[shape])

        publish_on(shop, [*MARTS, refunds])

        assert analyst.execute(BOTH).fetchall() == [(100, 2, 2)]
        assert len(analyst.execute("table shop_published.refunds").fetchall()) == 100


def test_busy_readers_never_see_a_mix_an_empty_table_or_an_error(shop):
    done = threading.Event()

    def read(level, first, second):
        seen = set()
        with shop.connect() as analyst:
            while not done.is_set():
                analyst.execute(f"begin isolation level {level}")
                analyst.execute(f"select from shop_published.{first}")
                analyst.execute(f"select from shop_published.{second}")
                seen.add(analyst.execute(BOTH).fetchone())
                analyst.execute("commit")
                time.sleep(0.005)
        return seen

    with ThreadPoolExecutor() as pool:
        readers = [
            pool.submit(read, "read committed", "payments", "orders"),
            pool.submit(read, "repeatable read", "payments", "orders"),
            pool.submit(read, "serializable", "orders", "payments"),
        ]
        try:
            for build, shape in enumerate([*SHAPES, *SHAPES], start=1):
                for repeat in (0, 1):
                    rebuild(shop, 2 * build + repeat, SHAPES[shape])
                    publish_on(shop)
        finally:
            done.set()

    seen = set().union(*(reader.result() for reader in readers))
    assert len(seen) > 1
    assert [row for row in seen if row != (100, row[1], row[1])] == []


def test_a_long_query_delays_a_change_of_shape_only_up_to_the_limit(shop, impatient):
    rebuild(shop, 2, SHAPES["a new column"])
    with shop.connect() as analyst:
        analyst.execute("begin; select from shop_published.payments")

        with pytest.raises(Refusal, match=f"after 1 seconds.*process {analyst.info.backend_pid} "):
            publish_on(shop, also=["create table shop.noted ()"])

    assert shop.query(BOTH) == [(100, 1, 1)]
    assert shop.query("select to_regclass('shop.noted')") == [(None,)]


def test_a_lock_in_the_work_area_has_the_same_limit(shop, impatient):
    with shop.connect() as other:
        other.execute("begin; lock table shop.orders")

        with pytest.raises(Refusal, match=r"after 1 seconds.*lock on the work area"):
            publish_on(shop)

    assert shop.query(BOTH) == [(100, 1, 1)]


def test_a_publication_that_waits_lets_readers_through_and_then_goes_on(shop):
    rebuild(shop, 2, SHAPES["a new column"])
    with ThreadPoolExecutor() as pool, shop.connect() as analyst:
        analyst.execute("begin; select from shop_published.payments")
        publishing = pool.submit(publish_on, shop)
        waiting_process(shop)

        assert analyst.execute(BOTH).fetchall() == shop.query(BOTH) == [(100, 1, 1)]

        analyst.execute("commit")
        publishing.result()
    assert shop.query(BOTH) == [(100, 2, 2)]


@pytest.mark.parametrize("seconds", ["0", "soon", "1.5", "99999999999"])
def test_a_limit_that_is_no_number_of_seconds_is_refused(shop, monkeypatch, seconds):
    monkeypatch.setenv("VOUCH_PUBLISH_WAIT_SECONDS", seconds)

    with pytest.raises(Refusal, match=f"VOUCH_PUBLISH_WAIT_SECONDS is {seconds}"):
        publish_on(shop)


def test_one_build_of_a_schema_runs_at_a_time(shop):
    with shop.connect() as first, shop.connect() as second:
        with locked(first, "shop"), locked(second, "another"):
            refused = pytest.raises(Refusal, match=r"Another vouch build .* schema shop")
            with refused, locked(second, "shop"):
                pass

        with locked(second, "shop"):
            publish(second, MARTS)


def test_publications_at_once_take_turns(postgres):
    database = postgres.database()
    rebuild(database, 1)

    with ThreadPoolExecutor() as pool:
        list(pool.map(publish_on, [database] * 4))

    assert database.query(BOTH) == [(100, 1, 1)]


@pytest.fixture(params=["same columns", "a new column"])
def halfway(shop, request):
    """The next publication of `shop` has replaced `orders` when it stops, to wait for this session."""
    rebuild(shop, 2, SHAPES[request.param])
    shop.query("""
        create function public.wait() returns trigger language plpgsql
            as 'begin perform pg_advisory_xact_lock(1); return null; end';
        create trigger wait before insert on shop_published.payments execute function public.wait();
    """)
    with shop.connect() as session:
        session.execute("select pg_advisory_lock(1)")
        yield session


def test_a_lost_connection_leaves_the_marts_whole(shop, halfway):
    with ThreadPoolExecutor() as pool:
        publishing = pool.submit(publish_on, shop)
        shop.query(f"select pg_terminate_backend({waiting_process(shop)})")

        with pytest.raises(Refusal, match="connection was lost"):
            publishing.result()

    assert shop.query(BOTH) == [(100, 1, 1)]


def test_a_killed_build_leaves_the_marts_whole_and_the_next_one_publishes(shop, halfway):
    script = f"""if True:
        from vouch.engines.postgres import Server, connect
        from vouch.publish.postgres import Table, publish
        publish(connect(Server(**{asdict(shop.server)})), {MARTS})
    """
    with subprocess.Popen([sys.executable, "-c", script]) as build:
        waiting_process(shop)
        os.kill(build.pid, signal.SIGKILL)
    halfway.close()

    assert shop.query(BOTH) == [(100, 1, 1)]
    publish_on(shop)
    assert shop.query(BOTH) == [(100, 2, 2)]


def test_columns_come_go_and_change_type(shop):
    rebuild(shop, 2, "'x' as first, cast(id as text) as id")

    publish_on(shop)

    assert columns(shop) == [("id", "text"), ("first", "text")]
    assert shop.query("select * from shop_published.orders where id = '7'") == [("7", "x")]


def test_reordered_columns_are_copied_by_name(shop):
    rebuild(shop, 2, "2 as build, id")

    publish_on(shop)

    assert shop.query(BOTH) == [(100, 2, 2)]


@pytest.mark.parametrize("change", ["column dropped", "type changed", "mart gone"])
def test_a_change_that_would_break_a_view_is_refused_with_its_name(shop, change):
    shop.query("create view public.board_pack as select build from shop_published.orders")
    rebuild(shop, 2, "id" if change == "column dropped" else SHAPES["a new type"])
    tables = MARTS[1:] if change == "mart gone" else MARTS

    with pytest.raises(Refusal, match=r"(?s)Nothing was published.*view board_pack"):
        publish_on(shop, tables, retired=[MARTS[0].target])

    assert shop.query(BOTH) == [(100, 1, 1)]


def test_a_mart_that_is_gone_is_dropped_and_other_tables_stay(shop):
    shop.query("create table shop_published.budget as select 1 as amount")
    retired = [("shop_published", name) for name in ("orders", "budget", "never_there")]

    publish_on(shop, MARTS[1:], retired=retired)

    tables = "select tablename from pg_tables where schemaname = 'shop_published' order by 1"
    assert shop.query(tables) == [("budget",), ("payments",)]


def test_a_table_that_is_not_ours_is_never_overwritten(shop):
    shop.query("create table shop_published.budget as table shop.orders limit 1")

    with pytest.raises(Refusal, match=r"shop_published\.budget exists, and vouch did not create"):
        publish_on(shop, [Table(("shop", "orders"), ("shop_published", "budget"))])

    assert len(shop.query("table shop_published.budget")) == 1


def test_a_foreign_key_never_deletes_an_analysts_rows(shop):
    shop.query("""
        alter table shop_published.orders add primary key (id);
        create table public.notes (id int references shop_published.orders on delete cascade);
        insert into public.notes values (1);
    """)

    with pytest.raises(Refusal, match="notes has a foreign key"):
        publish_on(shop)

    assert shop.query("table public.notes") == [(1,)]


def test_rows_that_break_an_analysts_index_are_refused_without_being_quoted(shop):
    shop.query("create unique index one_each on shop_published.orders (id)")
    rebuild(shop, 2, "31337 as id, 2 as build")

    with pytest.raises(Refusal, match="one_each") as refusal:
        publish_on(shop)

    assert "31337" not in str(refusal.value)


def test_published_columns_outlive_the_projects_types(shop):
    shop.query("""
        create type shop.state as enum ('open', 'paid');
        create domain shop.money as numeric(10, 2);
        create domain shop.price as shop.money;
        create type shop.place as (city text);
        create table shop.typed as select
            cast('paid' as shop.state) as state,
            cast('{open,paid}' as shop.state[]) as states,
            cast(1.5 as shop.price) as price,
            cast('{2}' as shop.price[]) as prices,
            cast(row('Oslo') as shop.place) as place,
            cast('a' as varchar(3)) collate "C" as code,
            cast(0.1 as float8) + cast(0.2 as float8) as ratio,
            array[1] as numbers;
    """)
    typed = [Table(("shop", "typed"), ("shop_published", "typed"))]

    publish_on(shop, typed)
    first = shop.query("select cast(typed as text) from shop_published.typed")
    publish_on(shop, typed)
    shop.query("drop schema shop cascade")

    assert dict(columns(shop, "typed")) == {
        "state": "text",
        "states": "text[]",
        "price": "numeric(10,2)",
        "prices": "numeric(10,2)[]",
        "place": "jsonb",
        "code": "character varying(3)",
        "ratio": "double precision",
        "numbers": "integer[]",
    }
    assert shop.query("select cast(typed as text) from shop_published.typed") == first
    assert shop.query("select states, place, ratio, code < 'B' from shop_published.typed") == [
        (["open", "paid"], {"city": "Oslo"}, 0.1 + 0.2, False)
    ]


def test_names_of_63_bytes_are_published_and_longer_ones_refused(shop):
    longest = 'Ü"%$1;' + "x" * 56
    for _ in range(2):
        publish_on(shop, [Table(("shop", "orders"), (longest, longest))])

    quoted = '"' + longest.replace('"', '""') + '"'
    assert shop.query(f"select count(*) from {quoted}.{quoted}") == [(100,)]
    with pytest.raises(Refusal, match="63 bytes"):
        publish_on(shop, [Table(("shop", "orders"), (longest + "x", "orders"))])


def test_descriptions_become_comments_and_go_when_they_do(shop):
    text = "It's 100% \\ $1; -- {{ text }}"
    comments = """
        select obj_description(oid), col_description(oid, 1), col_description(oid, 2)
        from pg_class where oid = 'shop_published.orders'::regclass
    """

    publish_on(shop, [Table(MARTS[0].source, MARTS[0].target, text, {"ID": text, "other": "x"})])
    assert shop.query(comments) == [(text, text, None)]

    publish_on(shop)
    assert shop.query(comments) == [(None, None, None)]


def test_a_builder_that_may_not_create_schemas_publishes_in_one_made_for_it(postgres):
    database = postgres.database()
    rebuild(database, 1)
    with connect(database.admin) as admin:
        admin.execute(f"revoke create on database {database.server.database} from builder")
        with pytest.raises(Refusal, match="permission denied"):
            publish_on(database)
        admin.execute("create schema shop_published authorization builder")

    publish_on(database)

    assert database.query(BOTH) == [(100, 1, 1)]
