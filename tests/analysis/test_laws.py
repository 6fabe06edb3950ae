"""The laws that are found in a table, without dbt and on each engine."""

import random
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from made_up import AWKWARD, NOW, creating, inserting, shop
from vouch.analysis.suggest.breaches import Breaches
from vouch.analysis.suggest.laws import find_laws
from vouch.analysis.suggest.spelling import as_rule, as_yaml
from vouch.core.suggestions import Table
from vouch.engines.duckdb import connect
from vouch.engines.session import DuckDBSession


@pytest.fixture(scope="module")
def session(new_database):
    if not (database := new_database()):
        with closing(connect()) as connection:
            yield DuckDBSession(connection)
        return
    from vouch.engines.postgres_session import PostgresSession

    with database.connect() as connection:
        yield PostgresSession(connection)


def load(session, tables, **settings):
    for name, rows in tables.items():
        session.execute(creating(name, rows))
    return [Table(name, name, session.columns(name), **settings) for name in tables]


def study(session, rows, name="things", **settings):
    return find_laws(session, load(session, {name: rows}, **settings), NOW)[name]


def said(found, *kinds):
    return [law.statement for law in found.laws if not kinds or law.kind in kinds]


def broken(session, tables, studies):
    breaches = Breaches(session.engine, {table.name: table for table in tables}, NOW)
    laws = (law for found in studies.values() for law in found.laws)
    return [law.statement for law in laws if session.execute(breaches.query(law)).tuples]


def daily(count, seed=1, **columns):
    """A row a day. Each column is a function of the row's number and of chance."""
    chance = random.Random(seed)
    return [
        {"id": n, "created_on": date(2023, 1, 1) + timedelta(n)}
        | {name: value(n, chance) for name, value in columns.items()}
        for n in range(count)
    ]


@pytest.fixture(scope="module")
def young_shop(session):
    return find_laws(session, load(session, shop(0, 200)), NOW)


def test_it_finds_the_laws_of_a_shop(young_shop):
    found = {statement for table in young_shop.values() for statement in said(table)}

    assert found >= {
        "No two rows have the same order_id",
        "No two rows have the same order_id and line_no",
        "Every customer_id is found in customers.customer_id",
        "Every order_id is found in orders.order_id",
        "status always has a value",
        "status is one of 'lost', 'open', 'won'",
        "email is an email address",
        "order_id has the form [A-Z]+-[0-9]+",
        "net is not negative",
        "total = net + tax",
        "amount = quantity * unit_price, to the cent",
        "placed_at is not after closed_at",
        "closed_at has a value when status in ('lost', 'won')",
        "line_no has no gap within one order_id",
        "placed_at is not in the future",
        "placed_at is not before 2023",
        "quantity is at most 100",
    }
    assert not any(table.near_laws for table in young_shop.values())


def test_its_evidence_counts_the_older_and_the_newer_rows(young_shop):
    (identity,) = (law for law in young_shop["orders"].laws if law.kind == "identity")

    assert identity.evidence == "holds on 350 older and 150 newer rows, by placed_at"


def test_no_personal_value_is_written(young_shop):
    customers = young_shop["customers"]
    written = " ".join(f"{as_yaml(law)} {law.statement} {law.evidence}" for law in customers.laws)

    assert set(customers.personal) == {"email", "gender", "looked_after", "birth_date"}
    assert not [value for value in ("example", "female", "Turing", "19") if value in written]


@pytest.mark.parametrize("seed", range(4))
def test_what_a_young_shop_taught_holds_when_it_has_grown(session, seed):
    studies = find_laws(session, load(session, shop(seed, 80 + 40 * seed)), NOW)

    assert sum(len(found.laws) for found in studies.values()) > 40
    assert broken(session, load(session, shop(seed, 600)), studies) == []


def test_what_nearly_holds_is_a_finding_with_its_rows(session):
    tables = shop(0, 200)
    orders = tables["orders"]
    orders[7]["total"] += 1
    orders[9]["customer_id"] = 9999
    orders[-1]["status"] = "Won "
    tables["order_lines"].append(tables["order_lines"][0])
    tables["customers"][3]["email"] = "secret at home"

    studies = find_laws(session, load(session, tables), NOW)

    near = {n.law.statement: n for found in studies.values() for n in found.near_laws}
    assert {statement: [*near[statement].rows[0].values()][:2] for statement in near} == {
        "total = net + tax": ["SO-8", str(orders[7]["total"])],
        "Every customer_id is found in customers.customer_id": ["SO-10", "9999"],
        "status is one of 'lost', 'open', 'won'": ["SO-500", "Won "],
        "No two rows have the same order_id and line_no": ["SO-1", "1"],
        "email is an email address": ["4", "(restricted)"],
    }
    assert (near["total = net + tax"].failing, near["total = net + tax"].judged) == (1, 500)
    assert near.keys().isdisjoint(said(studies["orders"]) + said(studies["order_lines"]))
    assert studies["order_lines"].near_key == ("order_id", "line_no")


def test_a_law_of_the_older_rows_alone_is_dropped(session):
    rows = daily(300, fee=lambda n, chance: chance.randint(1, 9) * (1 if n < 250 else -1))

    found = study(session, rows)

    assert said(found, "sign") == []
    assert found.near_laws == []


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("colour", lambda n, chance: chance.choice("ab" if n < 250 else "abc")),
        ("colour", lambda n, chance: chance.choice("ab" if n < 120 else "abc")),
        ("city", lambda n, chance: chance.choice(["Oslo", "Rome"])),
        ("state", lambda n, chance: chance.choice(["NY", "CA"])),
        ("origin_state", lambda n, chance: chance.choice(["Ohio", "Utah"])),
        ("zip_prefix", lambda n, chance: chance.choice(["01310", "04538"])),
        ("plan", lambda n, chance: "basic"),
    ],
    ids=["grows lately", "grew earlier", "cities", "states", "named states", "zips", "one value"],
)
def test_a_list_that_may_grow_is_no_law(session, column, value):
    rows = daily(300, **{column: value}, size=lambda n, chance: chance.choice("SML"))

    assert said(study(session, rows), "list") == ["size is one of 'L', 'M', 'S'"]


@pytest.mark.parametrize(
    "value",
    [
        lambda n, chance: 100 + 3 * n,
        lambda n, chance: int(chance.lognormvariate(5, 1.5)) + 1,
    ],
    ids=["grows", "long tail"],
)
def test_a_number_that_may_set_a_record_has_no_bound(session, value):
    rows = daily(300, paid=value, seats=lambda n, chance: chance.randint(10, 30))

    assert said(study(session, rows), "scale") == ["seats is at most 500"]


def test_what_is_unique_by_chance_is_no_key(session):
    rows = daily(
        60,
        name=lambda n, chance: f"thing {n}",
        amount=lambda n, chance: Decimal(n * 7),
        customer_id=lambda n, chance: 1000 + 13 * n,
    )
    for row in rows:
        row["created_on"] += timedelta(row.pop("id") ** 2)

    assert study(session, rows).key == ()


def test_small_numbers_among_another_tables_ids_are_no_reference(session):
    things = daily(200, rooms=lambda n, c: c.randint(1, 9), shelf_id=lambda n, c: c.randint(1, 9))
    tables = load(session, {"things": things, "shops": daily(50), "shelf": daily(50)})

    found = find_laws(session, tables, NOW)["things"]

    assert said(found, "reference") == ["Every shelf_id is found in shelf.id"]


def test_times_that_lie_in_different_years_have_no_order(session):
    rows = daily(200, audited_on=lambda n, chance: date(2026, 1, chance.randint(1, 28)))

    assert said(study(session, rows), "order", "lag") == []


def test_an_old_export_in_which_every_row_is_closed_allows_an_open_one(session):
    rows = daily(
        200,
        status=lambda n, chance: chance.choice(["won", "lost"]),
        closed_on=lambda n, chance: date(2023, 1, 2) + timedelta(n + chance.randrange(20)),
    )
    tables = load(session, {"things": rows})
    studies = find_laws(session, tables, NOW)

    session.execute(
        inserting("things", [rows[-1] | {"id": 200, "status": "open", "closed_on": None}])
    )

    assert "closed_on has a value when status in ('lost', 'won')" in said(studies["things"])
    assert broken(session, tables, studies) == ["status is one of 'lost', 'won'"]
    assert studies["things"].stages == ["status"]


def test_a_rare_term_is_part_of_the_identity_and_no_finding(session):
    rows = daily(
        1000,
        gross=lambda n, chance: chance.randint(100, 900),
        refund=lambda n, chance: chance.randint(1, 90) if n % 60 == 0 else 0,
    )

    found = study(session, [row | {"kept": row["gross"] - row["refund"]} for row in rows])

    assert said(found, "identity") == ["gross = refund + kept"]
    assert found.near_laws == []


def test_a_restricted_column_gives_no_list_bound_or_condition(session):
    rows = daily(
        300, tier=lambda n, c: c.choice(["gold", "tin"]), score=lambda n, c: c.randint(20, 60)
    )
    rows = [row | {"perk": "yes" if row["tier"] == "gold" else None} for row in rows]
    kinds = "list", "scale", "condition"

    assert len(said(study(session, rows), *kinds)) == 4
    assert said(study(session, rows, restricted=["TIER", "score"]), *kinds) == []


def test_awkward_names_and_values_stay_what_they_are(session):
    rows = daily(900, **{"Order Type": lambda n, chance: chance.choice(AWKWARD)})
    rows = [row | {"user": 1 if row["Order Type"] == "it's" else None} for row in rows]

    found = study(session, rows)

    (listed,) = (law for law in found.laws if law.kind == "list")
    assert listed.arguments["values"] == sorted(AWKWARD)
    assert "user has a value when \"Order Type\" = 'it''s'" in said(found)
    assert as_rule(listed).startswith("vouch.in_set('\"Order Type\"', values=['007', ")


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_tiny_table_has_its_id_and_little_else(session, count):
    tables = load(session, {"things": daily(5, size=lambda n, chance: "S", fee=lambda n, _: n)})
    session.execute(f"delete from things where id >= {count}")

    found = find_laws(session, tables, NOW)["things"]

    assert found.key == (("id",) if count else ())
    assert {law.kind for law in found.laws} == ({"key", "required", "horizon"} if count else set())


def test_values_at_the_edges_of_their_types_are_no_error(session):
    session.execute("""
        create table edges as
        select
            n as id,
            cast(case when n = 5 then 'NaN' when n = 6 then 'Infinity' else '1e300' end as double precision) as ratio,
            cast(case when n = 7 then 'infinity' when n < 9 then '0001-01-01' else '9999-12-31' end as date) as valid_to,
            cast('2024-01-01 00:00+00' as timestamptz) + n * interval '5 hours' as seen_at,
            cast('{"a": 1}' as json) as details,
            array[n] as tags,
            cast(null as text) as nothing
        from generate_series(1, 200) as numbers (n)
    """)
    tables = [Table("edges", "edges", session.columns("edges"))]

    studies = find_laws(session, tables, NOW)

    assert {"seen_at is not in the future", "tags always has a value"} <= {*said(studies["edges"])}
    assert broken(session, tables, studies) == []


def test_a_table_that_cannot_be_read_spoils_no_other(session):
    tables = load(session, {"things": daily(40, code=lambda n, chance: "x")})
    session.execute(
        "create view unreadable as select cast('x' || n as integer) as amount from generate_series(1, 3) as numbers (n)"
    )

    studies = find_laws(
        session, [*tables, Table("bad", "unreadable", session.columns("unreadable"))], NOW
    )

    assert "x1" in studies["bad"].problem
    assert studies["things"].key == ("id",)


BUILT = {
    "select * from orders": "The rows are those of orders, in order_id, customer_id, status, placed_at, closed_at, net, tax, total, boxes",
    "select order_id as id, net + 0 as net from orders": "The rows are those of orders, in id",
    "select order_id, net from orders where net > -1": "Each row's order_id, net are found together in orders",
    "select o.customer_id, c.city from orders as o inner join customers as c using (customer_id)": "Each row's customer_id, city are found together in customers",
    "select status, sum(net) as takings from orders group by 1": "sum(takings) is sum(net) of orders",
    "select status, count(*) as n from orders group by 1": "sum(n) is count(*) of orders",
    "select status, max(net) as best from orders group by 1": "Each row's status, best are found together in orders",
    """with paid as (select customer_id, sum(net) as spend from orders group by 1)
       select coalesce(spend, 0) as spend from customers left join paid using (customer_id)""": "sum(spend) is sum(net) of orders",
}
BY_CHANCE = [
    "select status, sum(net) as takings from orders where net > -1 group by 1",
    "select status, sum(net) as takings from orders group by 1 having count(*) > 1",
    "select status, sum(net) filter (where net > -1) as takings from orders group by 1",
    "select sum(net) as takings from orders inner join customers using (customer_id)",
    "select coalesce(order_id, 'none') as order_id from orders limit 100000",
    "select distinct order_id from orders",
    "select order_id, net from orders union all select order_id, net from orders where net < 0",
]


def reconciliations(session, query):
    parents = [replace(table, is_studied=False) for table in load(session, shop(0, 20))]
    session.execute(f"drop table if exists built; create table built as {query}")
    built = Table(
        "built", "built", session.columns("built"), ancestors=["orders", "customers"], query=query
    )
    return said(find_laws(session, [built, *parents], NOW)["built"], "reconciliation")


@pytest.mark.parametrize("query", BUILT)
def test_a_model_is_reconciled_with_what_its_sql_takes(session, query):
    assert BUILT[query] in reconciliations(session, query)


@pytest.mark.parametrize("query", BY_CHANCE)
def test_a_model_that_agrees_with_its_parent_by_chance_is_not(session, query):
    assert reconciliations(session, query) == []
