"""Tells from a test's SQL what it counts, so that one query can count for many tests.

Only the forms below are known: dbt's four tests, ours of the same kinds, and a plain filter. Any
other test has no shape, and runs as it is written.
"""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from vouch.dbt_bridge.plan import Test

VALUE = "vouch_value"
Kind = Literal["rows", "values", "repeated_rows", "repeated_values", "orphans"]


@dataclass(frozen=True, order=True)
class Place:
    relation: str
    column: str


@dataclass(frozen=True)
class Shape:
    """A count of a relation's rows, or of the distinct values of one of its columns."""

    kind: Kind
    relation: str
    condition: str = ""
    """The failing rows meet it, if the test is a plain filter."""
    places: tuple[Place, ...] = ()
    """If the count follows from how often each value occurs: its column, and then any parent's."""
    on_value: str = ""
    """A condition on `VALUE`. For repeats and orphans it says how NULL is judged."""


_NAME = r'(?:"[^"]+"|[^\W\d]\w*)'
_TABLE = rf"{_NAME}(?:\.{_NAME})*"
_HOLES = {
    "relation": rf"{_TABLE}|\(select \* from {_TABLE} where .+?\) dbt_subquery",
    "parent": _TABLE,
    "column": _NAME,
    "field": _NAME,
    "names": rf"\*|1|{_NAME}(?:,\s*{_NAME})*",
    "condition": ".+",
    "shown": ".+",
    "listed": r"(?:'[^']*'|[\s,])+",
    "same": r"vouch_key_1 is not distinct from (?P=column)"
    r"|array\[vouch_key_1] = array\[(?P=column)]",
}
_OUR_ROWS = """
    failing_rows as ( select * from <relation> {} )
    select <shown> 'fail' as status from failing_rows
"""
_OUR_KEYS = """
    with bad_keys as ( select <column> as vouch_key_1 from <relation> {} ),
""" + _OUR_ROWS.format(
    "where exists (select 1 from bad_keys) and exists ( select 1 from bad_keys where <same> )"
)
_OURS = f"with {_OUR_ROWS}"
_REPEATS = "group by <column> having count(*) > 1"
_PARENTS = "( select parent.<field> as vouch_field_1 from <parent> as parent ) as parents"
_ANTI_JOIN = f"anti join {_PARENTS} on vouch_field_1 = <column>"
_NOT_EXISTS = f"where not exists ( select 1 from {_PARENTS} where vouch_field_1 = <column> )"
_DBT_UNIQUE = f"""
    select <column> as unique_field, count(*) as n_records
    from <relation> where <column> is not null {_REPEATS}
"""
_DBT_RELATIONSHIPS = """
    with child as ( select <column> as from_field from <relation> where <column> is not null ),
    parent as ( select <field> as to_field from <parent> )
    select from_field from child left join parent on child.from_field = parent.to_field
    where parent.to_field is null
"""
_DBT_ACCEPTED_VALUES = """
    with all_values as (
        select <column> as value_field, count(*) as n_records from <relation> group by <column>
    )
    select * from all_values where value_field not in (<listed>)
"""
_NULL_PASSES, _NULL_FAILS = "false", "true"
_ON_VALUES: dict[str, tuple[Kind, str]] = {
    _DBT_UNIQUE: ("repeated_values", _NULL_PASSES),
    _DBT_RELATIONSHIPS: ("orphans", _NULL_PASSES),
    _DBT_ACCEPTED_VALUES: ("values", f"{VALUE} not in ({{listed}})"),
    _OUR_KEYS.format(f"{_REPEATS} or <column> is null"): ("repeated_rows", _NULL_FAILS),
    _OUR_KEYS.format(f"where <column> is not null {_REPEATS}"): ("repeated_rows", _NULL_PASSES),
    _OURS.format(_ANTI_JOIN): ("orphans", _NULL_FAILS),
    _OURS.format(_NOT_EXISTS): ("orphans", _NULL_FAILS),
    _OURS.format(f"{_ANTI_JOIN} where <column> is not null"): ("orphans", _NULL_PASSES),
    _OURS.format(f"{_NOT_EXISTS} and <column> is not null"): ("orphans", _NULL_PASSES),
}
_FILTERS = ("select <names> from <relation> where <condition>", _OURS.format("where <condition>"))

# What dbt and the gate put around a test that is judged by its number of rows alone.
_COUNTED = re.compile(
    r"(?s)\s*select\s+count\(\*\) as failures,(?:(?!select|dbt_internal_test).)*from \(\s*"
    r"\0\s*(?:limit \d+\s*)?\) (?:as )?dbt_internal_test\s*"
)
_MORE_THAN_A_CONDITION = re.compile(
    r"(?i)\b(?:select|from|columns|unnest|group|order|limit|offset|fetch|having|qualify|over|"
    r"window|using|union|except|intersect)\b|--|/\*|;"
)
_TOKEN = re.compile(rf"'[^']*'|collate {_NAME}|({_NAME})|[\d\s(),=<>!~*]|(.)", re.S)
_PATTERN = re.compile(r"(?i)~|\b(?:i?like|regexp_(?:matches|extract|full_match|like))\b")
_BESIDE_A_PATTERN = {"and", "or", "not", "is", "true", "false", "null", "lower", "upper"}


def shape_of(test: Test) -> Shape | None:
    query = test.query.strip()
    if test.storing_statements or not _COUNTED.fullmatch(test.statement.replace(query, "\0")):
        return None
    for form, (kind, on_value) in _ON_VALUES.items():
        if parts := _parts(form, query):
            places = [Place(parts["relation"], parts["column"])]
            places += [Place(parts["parent"], parts["field"])] if kind == "orphans" else []
            return Shape(kind, parts["relation"], "", tuple(places), on_value.format_map(parts))
    for form in _FILTERS:
        parts = _parts(form, query)
        if parts and not _MORE_THAN_A_CONDITION.search(parts["condition"]):
            return _filter(parts["relation"], parts["condition"])
    return None


def with_count(test: Test, count: int) -> Test:
    """The test, on that many rows in place of its own.

    Its own statement still applies its thresholds, and its query is still checked for mistakes.
    """
    query = test.query.strip()
    rows = f"""
        select 1 as vouch_row from generate_series(1, {count})
        where not exists (select 1 from ({query}\n) as never_read where false)
    """
    return replace(test, statement=test.statement.replace(query, rows))


def _filter(relation: str, condition: str) -> Shape:
    """A pattern on one column is slow enough to be worth matching once for each value."""
    columns: set[str] = set()

    def renamed(token: re.Match[str]) -> str:
        name = token[1] or token[2]
        if not name or name.lower() in _BESIDE_A_PATTERN or _PATTERN.fullmatch(name):
            return token[0]
        columns.add(name)
        return VALUE

    on_value = _TOKEN.sub(renamed, condition) if _PATTERN.search(condition) else ""
    if len(columns) == 1 and re.fullmatch(_NAME, column := columns.pop()):
        return Shape("rows", relation, condition, (Place(relation, column),), on_value)
    return Shape("rows", relation, condition)


def _parts(form: str, query: str) -> dict[str, str] | None:
    # Making a pattern takes longer than using it on every test.
    if not all(word in query for word in _words(form)):
        return None
    found = _pattern(form).fullmatch(query)
    return found.groupdict() if found else None


@cache
def _words(form: str) -> list[str]:
    return sorted(set(re.findall(r"(?<!<)\b\w+", form)), key=len, reverse=True)


@cache
def _pattern(form: str) -> re.Pattern[str]:
    """A space stands for any spaces, and a hole that comes again must hold the same text."""
    seen: set[str] = set()

    def hole(found: re.Match[str]) -> str:
        is_new = found[1] not in seen
        seen.add(found[1])
        return f"(?P<{found[1]}>{_HOLES[found[1]]})" if is_new else f"(?P={found[1]})"

    spaced = r"\s+".join(map(re.escape, form.split()))
    return re.compile(re.sub(r"<(\w+)>", hole, spaced), re.S)
