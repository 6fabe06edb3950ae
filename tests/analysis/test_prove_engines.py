"""`vouch prove` gives one project the same proofs on DuckDB and on PostgreSQL."""

import json
import subprocess
import time

import pytest

from consumers import CLOCK, HOOKS, make_consumer, make_project, sql
from support import BIN, dbt, vouch

LONG = "a_name_that_postgresql_cuts_after_sixty_three_bytes_and_this_is_the_rest"
RAW = f"""
    create schema raw;
    create type stage as enum ('placed', 'paid', 'lost');
    create table raw.orders as
    select
        cast(n as integer) as order_id,
        cast(n % 7 as smallint) as customer_id,
        cast(case when n % 2 = 0 then 'BR' else 'nz' end as varchar(2)) as country,
        cast(case when n % 3 = 0 then 'placed' else 'paid' end as stage) as stage,
        cast(n % 40 + 10 as decimal(4, 2)) as "Amount",
        cast(n as double precision) as {LONG},
        cast('{{"gift": true}}' as json) as details,
        array[1, 2] as tags,
        cast(md5(cast(n as text)) as uuid) as basket_key,
        date '2026-01-01' + cast(n % 200 as integer) as ordered_on
    from generate_series(1, 300) as numbers (n)
    order by ORDERED;
"""
TABLE = "{{ config(materialized='table') }} "
MODELS = {
    # It has the name of its source, and names its columns by it.
    "orders": "select orders.* from {{ source('raw', 'orders') }} where orders.order_id > 0",
    "paid": "{{ config(materialized='ephemeral') }} select * from {{ ref('orders') }} where stage = 'paid'",
    "large": """select o.order_id, o."Amount" from {{ ref('orders') }} o where o."Amount" > 20""",
    "judged": TABLE
    + """{{ vouch.apply_rules(ref('large'), key='order_id', rules=[
        vouch.in_range('"Amount"', min=0, name='Is_Refund'), vouch.required('order_id', name='lacks_id'),
    ]) }}""",
    "fct_orders": "{{ config(materialized='table', alias='Fct Orders') }} select * from {{ ref('paid') }}",
}
MART = "select * from {{ ref('fct_orders') }} where "
SINGULAR = {
    "tautology": MART + "order_id < 0 and order_id > 0",
    "crashes": MART
    + "cast(case when country is null then 'x' else '1' end || left(coalesce(country, ''), 0) as integer) = 2",
    "near_its_limit": MART + '"Amount" > 60',
    "long_name": MART + f"{LONG} < 0",
    "has_tags": MART + "tags[1] is null and tags is not null",
    "has_details": MART + "details is not null and (details ->> 'gift') is null",
    "by_fixture": MART + "tags[1] = 7 and (details ->> 'gift') = 'no' and \"Amount\" = 1.5",
    "through_two_views": "select {{ ref('large') }}.order_id from {{ ref('large') }} where \"Amount\" > 60",
    "asks_the_catalogue": """-- depends_on: {{ ref('fct_orders') }}
        select 1 from information_schema.columns
        where table_name = 'Fct Orders' and column_name = 'ordered_on' and lower(data_type) = 'date'
        having count(*) <> 1""",
}
# As other packages write them: the columns are looked up while the test compiles.
GENERIC = """
{% test of_type(model, column_name, types) %}
    select 1 as wrong where false
    {% for column in adapter.get_columns_in_relation(model) if column.name == column_name and column.dtype | lower not in types %}
    union all select 1
    {% endfor %}
{% endtest %}

{% test lacks(model, names) %}
    select 1 as wrong where {{ adapter.get_columns_in_relation(model) | selectattr('name', 'in', names) | list | length }} > 0
{% endtest %}
"""


def check(kind, name, **arguments):
    return {kind: {"name": name, "arguments": arguments}}


TESTS = [
    check("unique", "one_row_an_order", column_name="order_id"),
    check("not_null", "has_a_basket", column_name="basket_key"),
    check("accepted_values", "short_text", column_name="country", values=["BR", "nz"]),
    check("accepted_values", "some_labels", column_name="stage", values=["placed", "paid"]),
    check("accepted_values", "all_labels", column_name="stage", values=["placed", "paid", "lost"]),
    check(
        "relationships", "known_order", column_name="order_id", to="ref('paid')", field="order_id"
    ),
    check("of_type", "typed", column_name="order_id", types=["integer", "text"]),
    check("of_type", "typed_but_absent", column_name="ghost", types=["text"]),
    check("lacks", "no_secrets", names=["card_number"]),
    check("vouch.has_columns", "has_its_columns", columns=["ordered_on", "tags"]),
    check("vouch.has_columns", "exactly_its_columns", like="ref('orders')", exactly=True),
    check("vouch.schema_unchanged", "same_shape"),
    check("vouch.in_range", "in_its_range", column_name='"Amount"', min=0, max=60),
    check("vouch.stays_steady", "steady", measure="row_count"),
]
META = {"grain": "order_id", "event_time": "ordered_on", "money": "Amount"}
RULES = ("Is_Refund", "lacks_id", "judged_rules_steady")
COMPARISONS = ("rows_kept", "time_moves_on", "values_kept", "new_rows_alike", "closed_months_kept")
VARS = {"vouch_as_of": CLOCK, "vouch_publishes": True}
FIXTURE = {
    "check": "by_fixture",
    "given": {
        "fct_orders": [{"tags": [7], "details": {"gift": "no"}, "amount": 1.5}, {"tags": []}]
    },
    "findings": [{"Amount": "1.50"}],
}
FILES = {
    **{f"models/{name}.sql": query for name, query in MODELS.items()},
    **{f"tests/{name}.sql": query for name, query in SINGULAR.items()},
    "macros/generic.sql": GENERIC,
    "models/_.yml": {
        "sources": [{"name": "raw", "tables": [{"name": "orders"}]}],
        "models": [
            {"name": "judged", "data_tests": ["vouch.rules_hold"]},
            {"name": "fct_orders", "config": {"meta": META}, "data_tests": TESTS},
        ],
    },
    ".dbtignore": "tests/fixtures/*.yml",
    "tests/fixtures/orders.yml": [FIXTURE],
}
# Any write leaves a row version with a new place or a new transaction.
STATE = """
    select string_agg(entry, ',' order by entry) from (
        select oid || relname || relfilenode || xmin::text from pg_class
        union all select ctid::text || xmin || xmax from raw.orders
        union all select ctid::text || xmin || xmax from main."Fct Orders"
        union all select ctid::text || xmin || xmax from quality.runs
    ) as entries (entry)
"""


def built(folder, repository, database, order):
    make_consumer(folder, repository, FILES, database=database, vars=VARS, **HOOKS)
    sql(folder, RAW.replace("ORDERED", order))
    done = dbt(folder, "run")
    assert done.returncode == 0, done.stdout
    return folder


def prove(project):
    done = vouch("prove", "--project-dir", project, "--json")
    assert done.returncode == 1, done.stdout + done.stderr
    return json.loads(done.stdout)


def sessions(database):
    others = "select query from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"
    return [query for (query,) in database.query(others + " and usename = current_user")]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def on_duckdb(tmp_path_factory, repository):
    return prove(built(tmp_path_factory.mktemp("duckdb"), repository, None, "n"))


@pytest.fixture(scope="module")
def on_postgres(tmp_path_factory, repository, postgres):
    """Its rows are stored in another order, as after another build."""
    database = postgres.database()
    project = built(tmp_path_factory.mktemp("postgres"), repository, database, "n desc")
    before = database.query(STATE)
    with database.connect() as writer, writer.transaction():
        # A writer's lock: whatever would block a writer waits for it, for ever.
        writer.execute('lock raw.orders, main."Fct Orders" in row exclusive mode')
        document = prove(project)
    wait_until(lambda: not sessions(database))
    leftovers = "select count(*) from pg_class where relpersistence = 't'"
    assert (database.query(STATE), database.query(leftovers)) == (before, [(0,)])
    return document


def evidence(document, status="proved"):
    return {c["check_name"]: c["evidence"] for c in document["checks"] if c["status"] == status}


def test_only_the_checks_that_cannot_fail_are_unproved(on_duckdb):
    unproved = {"tautology", "crashes", "all_labels", "typed_but_absent"}

    assert evidence(on_duckdb, "unproved").keys() == unproved
    assert len(evidence(on_duckdb)) == len([*TESTS, *SINGULAR, *RULES, *COMPARISONS]) - len(
        unproved
    )


def test_a_check_of_columns_is_proved_by_a_change_of_columns(on_duckdb):
    expected = {
        "has_its_columns": "dropped_column in fct_orders.ordered_on",
        "same_shape": "dropped_column in fct_orders.order_id",
        "asks_the_catalogue": "dropped_column in fct_orders.ordered_on",
        "typed": "retyped_column in fct_orders.order_id",
        "no_secrets": "added_column in fct_orders.card_number",
    }

    assert {name: evidence(on_duckdb)[name] for name in expected} == expected


def test_postgres_gives_the_same_proofs_and_suggestions(on_duckdb, on_postgres):
    cut = json.loads(json.dumps(on_duckdb).replace(LONG, LONG[:63]))

    assert on_postgres["checks"] == cut["checks"]
    assert on_postgres["faults"] == cut["faults"]


def test_on_postgres_a_check_cannot_write_and_a_kill_leaves_nothing(tmp_path, postgres):
    database = postgres.database()
    files = {
        "models/m.sql": TABLE + "select 1 as id",
        "tests/advances.sql": "select * from {{ ref('m') }} where nextval('public.numbers') < 0",
        "tests/sleeps.sql": "select 1 from {{ ref('m') }} where pg_sleep(coalesce(0 * id, 600)) is null",
    }
    database.query("create sequence public.numbers")
    dbt(
        make_project(
            tmp_path, files, database, **{"on-run-start": "select nextval('public.numbers')"}
        ),
        "run",
    )
    copies = "select count(*) from pg_class where relpersistence = 't'"
    is_asleep = "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and now() - query_start > '1s'"

    with subprocess.Popen([BIN / "vouch", "prove", "--project-dir", tmp_path]) as process:
        try:
            wait_until(lambda: database.query(is_asleep) == [(1,)] or process.poll() is not None)
            assert database.query(copies) != [(0,)]
            # The lock that dbt takes to replace a table.
            database.query("begin; lock main.m in access exclusive mode nowait; rollback")
        finally:
            process.kill()

    wait_until(lambda: database.query(copies) == [(0,)] and not sessions(database))
    assert database.query("select last_value from public.numbers") == [(1,)]


def test_on_postgres_it_needs_temporary_tables(tmp_path, postgres):
    database = postgres.database()
    files = {"models/m.sql": "select 1 as id", "tests/t.sql": "select * from {{ ref('m') }}"}
    database.query(f"revoke temporary on database {database.server.database} from public, builder")

    done = vouch("prove", "--project-dir", make_project(tmp_path, files, database))

    assert done.returncode == 2
    assert "builder cannot create one" in done.stderr
    assert database.server.password not in done.stdout + done.stderr
