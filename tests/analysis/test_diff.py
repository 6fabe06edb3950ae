"""The diff of two relations, on both engines."""

import random
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from vouch.analysis.diff.relations import diff_relations
from vouch.core.columns import ColumnChange
from vouch.core.diff import Declared, Example, MonthDiff, Tolerance, Value
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import connect
from vouch.engines.session import DuckDBSession

# Each column's values as text, in the order in which the comparison sorts them.
COLUMNS = {
    "id": ("integer", ["1", "2", "3", "4", "5", "6", None]),
    "Part Name": ("text", ["", "a", "null", None]),
    "weight": ("double precision", ["-Infinity", "0.1", "0.1000001", "NaN", None]),
    "amount": ("decimal(38, 2)", ["-0.01", "0", None]),
    "note": ("text", ["aaaaaaaxbbbbbbby", "aaaaaaaybbbbbbbx", None]),
}


@pytest.fixture(scope="module")
def session(new_database):
    if database := new_database():
        from vouch.engines.postgres_session import PostgresSession

        with database.connect() as connection:
            yield PostgresSession(connection)
    else:
        with connect() as connection:
            yield DuckDBSession(connection)


def relation(rows, names):
    def cast(row, name):
        value = "null" if row.get(name) is None else literal(row[name])
        return f"cast({value} as {COLUMNS[name][0]}) as {identifier(name)}"

    lines = [f"select {', '.join(cast(row, name) for name in names)}" for row in rows or [{}]]
    return f"({' union all '.join(lines)}{'' if rows else ' where false'})"


def versions(chance):
    def row():
        return {name: chance.choice(values) for name, (_, values) in COLUMNS.items()}

    old, new = [row() for _ in range(chance.randrange(12))], []
    old += chance.sample(old, len(old) // 4)
    for kept in old:
        name = chance.choice(list(COLUMNS))
        changed = kept | {name: row()[name]}
        new += chance.choice([[kept], [kept], [kept], [], [kept, kept], [changed], [row()]])
    chance.shuffle(new)
    return old, new


def reference(old, new, key):
    """Equal rows cancel. Of the rest, those of one key are paired in order."""
    values = [name for name in COLUMNS if name not in key]
    was, now = (Counter(tuple(row.items()) for row in rows) for rows in (old, new))
    by_key = defaultdict(lambda: ([], []))
    for side, surplus in enumerate([was - now, now - was]):
        for row in map(dict, surplus.elements()):
            by_key[tuple(row[name] for name in key) if key else side][side].append(row)

    found = Counter()
    for gone, come in by_key.values():
        for rows in (gone, come):
            rows.sort(key=lambda row: [COLUMNS[name][1].index(row[name]) for name in values])
        found["removed"] += max(len(gone) - len(come), 0)
        found["added"] += max(len(come) - len(gone), 0)
        for before, after in zip(gone, come, strict=False):
            found["changed"] += 1
            for name in (name for name in values if before[name] != after[name]):
                fate = (
                    "filled"
                    if before[name] is None
                    else "emptied"
                    if after[name] is None
                    else "rewritten"
                )
                found[name, fate] += 1
    for side, rows in enumerate([old, new] if key else []):
        for held, copies in Counter(tuple(row[name] for name in key) for row in rows).items():
            found["null" if None in held else "repeated", side] += (
                copies if None in held or copies > 1 else 0
            )
    return +found


@pytest.mark.parametrize("key", [[], ["id"], ["Part Name", "id"], ["weight"]], ids=str)
def test_it_agrees_with_a_simple_reference(session, key):
    for seed in range(25):
        chance = random.Random(f"{key} {seed}")
        old, new = versions(chance)
        sides = relation(old, chance.sample(list(COLUMNS), len(COLUMNS))), relation(new, COLUMNS)

        diff = compare(session, *sides, key=key, examples=0)

        found = Counter(added=diff.added, removed=diff.removed, changed=diff.changed)
        for column in diff.columns:
            for fate in ("filled", "emptied", "rewritten"):
                found[column.name, fate] = getattr(column, fate)
        for side in (0, 1):
            found["null", side] = diff.null_keys[side]
            found["repeated", side] = diff.repeated_keys[side]
        assert +found == reference(old, new, key), seed
        assert (diff.old_rows, diff.new_rows, diff.column_changes) == (len(old), len(new), [])


def compare(session, old, new, tolerance=None, examples=5, **declared):
    for name, query in (("was", old), ("now", new)):
        session.execute(f"drop table if exists {name}; create table {name} as {query}")
    tolerance = tolerance and Tolerance.read(tolerance)
    return diff_relations(
        session,
        "orders",
        "was",
        "now",
        Declared(**declared),
        tolerance=tolerance,
        examples=examples,
    )


@pytest.mark.parametrize(
    ("type", "old", "new", "tolerance", "is_same"),
    [
        ("double precision", "1.00", "1.01", "0.01", True),
        ("double precision", "1.00", "1.0100001", "0.01", False),
        ("double precision", "1", "NaN", "1000", False),
        ("double precision", "Infinity", "1", "50%", False),
        ("decimal(38, 2)", "1234567890123456789.01", "1234567890123456789.02", "0.01", True),
        ("decimal(38, 2)", "1234567890123456789.01", "1234567890123456789.03", "0.01", False),
        ("integer", "-200", "-201", "0.5%", True),
        ("integer", "-2000000000", "2000000000", "5", False),
        ("text", "1.00", "1.01", "5", False),
    ],
)
def test_a_tolerance_is_for_finite_numbers(session, type, old, new, tolerance, is_same):
    sides = (f"select 1 as id, cast('{value}' as {type}) as value" for value in (old, new))

    assert compare(session, *sides, tolerance, key=["id"]).is_same == is_same


def test_a_tolerated_value_is_not_counted_in_a_changed_row(session):
    old, new = "select 1 as id, 1.00 as a, 1.00 as b", "select 1 as id, 1.01 as a, null + 1.00 as b"

    diff = compare(session, old, new, "0.01", key=["id"])

    assert diff.examples == [Example("changed", "1", [Value("b", "1.00", None)])]
    with pytest.raises(Refusal, match="needs a key"):
        compare(session, old, new, "0.01")


def test_a_column_of_another_type_is_reported_and_still_compared(session):
    old = """select cast(1 as decimal(5, 1)) as id, 7 as code, date '2026-01-01' as day, 1 as gone,
        cast('{"a": 1}' as json) as details, array[1, 2] as tags"""
    new = """select cast(1 as decimal(5, 2)) as "ID", cast('7' as text) as code, true as fresh,
        timestamp '2026-01-01' as day, cast('{"a": 1}' as json) as details, array[2, 1] as tags"""

    diff = compare(session, old, new, key=["id"])

    assert [change.name for change in diff.column_changes] == ["ID", "code", "fresh", "day", "gone"]
    assert diff.column_changes[-1] in [
        ColumnChange("gone", t, None) for t in ("integer", "INTEGER")
    ]
    assert (diff.added, diff.changed, [column.name for column in diff.columns]) == (0, 1, ["tags"])


def test_money_is_by_the_month_in_utc_and_restricted_values_are_left_out(session):
    rows = """
        select id, cast(at_time as timestamptz) as paid_at, amount, email, id * {0} as _batch
        from (values
            (1, '2026-01-31 23:30+00', {1}, 'a@x.org'), (2, '2026-02-01 00:30+00', 5.00, '{2}'), (3, null, {1}, 'c@x.org')
        ) as given (id, at_time, amount, email)
    """
    old, new = rows.format(1, "10.00", "old@x.org"), rows.format(2, "12.50", "new@x.org")
    session.execute("set TimeZone = 'Pacific/Auckland'")

    diff = compare(session, old, new, key=["id"], restricted=["EMAIL"], is_model=True)

    moved = Decimal(10), Decimal("12.5")
    assert diff.months == [
        MonthDiff("amount", "2026-01", *moved),
        MonthDiff("amount", None, *moved),
    ]
    assert {column.name: column.changed for column in diff.columns} == {"amount": 2, "email": 1}
    assert diff.ignored == ["_batch"]
    assert "x.org" not in repr(diff)
