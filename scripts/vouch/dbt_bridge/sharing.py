"""Queries that count the failing rows of several tests at once.

Tests of a text key share one table of its values: how often each occurs in each column that holds
the key. On PostgreSQL, which reads whole rows, the plain filters of a relation share one scan.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from vouch.dbt_bridge.shapes import VALUE, Place, Shape
from vouch.dbt_bridge.statistics import Statistics, Text

LARGE = 20_000
"""Below so many rows, starting a test takes longer than reading its table."""
_MOST_PLACES = 8
_MOST_FILTERS = 200
_VALUES = """
    select {counts}
    from (
        select *{patterns}
        from (
            select {value}, {tallies} from ({columns}) as every_value group by {value}
        ) as tallied
        {fence}
    ) as matched
"""
Shapes = Mapping[str, Shape]
"""By the ids of their tests."""


@dataclass(frozen=True)
class Share:
    tests: list[str]
    query: str
    """Gives one row, with a count for each of the tests."""
    cost: float
    """In rows read, where a distinct value that is kept counts as ten."""


def shares(shapes: Shapes, statistics: Statistics) -> list[Share]:
    found = list(_shared_values(shapes, statistics))
    if statistics.engine == "postgres":
        taken = {id for share in found for id in share.tests}
        found += _shared_scans({id: s for id, s in shapes.items() if id not in taken}, statistics)
    return found


def _shared_scans(shapes: Shapes, statistics: Statistics) -> Iterator[Share]:
    by_relation: dict[str, list[str]] = {}
    for id, shape in shapes.items():
        if shape.condition:
            by_relation.setdefault(shape.relation, []).append(id)
    for relation, ids in by_relation.items():
        for first in range(0, len(ids) if len(ids) > 1 else 0, _MOST_FILTERS):
            tests = ids[first : first + _MOST_FILTERS]
            counts = ", ".join(f"count(*) filter (where {shapes[id].condition})" for id in tests)
            yield Share(tests, f"select {counts} from {relation}", statistics.rows(relation))


def _shared_values(shapes: Shapes, statistics: Statistics) -> Iterator[Share]:
    keys = [
        key
        for key in _keys({id: shape for id, shape in shapes.items() if shape.places})
        if max(statistics.rows(place.relation) for place in _places(key)) >= LARGE
    ]
    known = statistics.texts(place for key in keys for place in _places(key))
    for key in keys:
        texts = {place: known[place] for place in _places(key) if place in known}
        alike = len({text.collation for text in texts.values()}) == 1
        on_texts = {id: s for id, s in key.items() if alike and texts.keys() >= set(s.places)}
        for part in _keys(on_texts):
            if _is_worth_it(part, texts):
                cost = sum(texts[p].rows + 10 * texts[p].distinct_values for p in _places(part))
                yield Share(list(part), _counting(part, statistics.engine), cost)


def _keys(shapes: Shapes) -> list[Shapes]:
    """The tests in groups, such that references tie the columns of a group together."""
    together: dict[Place, frozenset[Place]] = {}
    for shape in shapes.values():
        tied = frozenset(shape.places).union(*(together.get(place, ()) for place in shape.places))
        if len(tied) <= _MOST_PLACES:
            together |= dict.fromkeys(tied, tied)
    groups: dict[frozenset[Place], dict[str, Shape]] = {}
    for id, shape in shapes.items():
        if (tied := together.get(shape.places[0], frozenset())).issuperset(shape.places):
            groups.setdefault(tied, {})[id] = shape
    return list(groups.values())


def _is_worth_it(shapes: Shapes, texts: Mapping[Place, Text]) -> bool:
    """A test, a column to tally and a pattern cost about the same, unless the values are few."""
    # DuckDB matches that function once for each value by itself.
    if len(shapes) == 1 and "regexp_extract(" in next(iter(shapes.values())).on_value:
        return False
    varied = [p for p in _places(shapes) if texts[p].distinct_values * 10 > texts[p].rows]
    return len(shapes) > len(varied) + (len(_patterns(shapes)) if varied else 0)


def _counting(shapes: Shapes, engine: str) -> str:
    tallies = {place: f"rows_{n}" for n, place in enumerate(_places(shapes))}
    matches = {condition: f"fails_{n}" for n, condition in enumerate(_patterns(shapes))}
    columns = (
        f"select {place.column} as {VALUE}, {n} as place from {place.relation}"
        for n, place in enumerate(tallies)
    )
    return _VALUES.format(
        value=VALUE,
        # Otherwise PostgreSQL matches a pattern again for each count that reads it.
        fence="offset 0" if engine == "postgres" else "",
        columns=" union all ".join(columns),
        tallies=", ".join(
            f"count(case when place = {n} then 1 end) as {name}"
            for n, name in enumerate(tallies.values())
        ),
        patterns="".join(f", ({condition}) as {name}" for condition, name in matches.items()),
        counts=", ".join(_count(shape, tallies, matches) for shape in shapes.values()),
    )


def _count(shape: Shape, tallies: Mapping[Place, str], matches: Mapping[str, str]) -> str:
    rows, parents = tallies[shape.places[0]], tallies[shape.places[-1]]
    if shape.kind in ("rows", "values"):
        fails = matches[shape.on_value]
    else:
        otherwise = f"{parents} = 0" if shape.kind == "orphans" else f"{rows} > 1"
        fails = f"case when {VALUE} is null then {shape.on_value} else {otherwise} end"
    counted = f"least({rows}, 1)" if shape.kind in ("values", "repeated_values") else rows
    return f"coalesce(sum({counted}) filter (where {fails}), 0)"


def _places(shapes: Shapes) -> list[Place]:
    return sorted({place for shape in shapes.values() for place in shape.places})


def _patterns(shapes: Shapes) -> list[str]:
    return sorted({s.on_value for s in shapes.values() if s.kind in ("rows", "values")})
