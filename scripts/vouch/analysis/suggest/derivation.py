"""Reads from a model's SQL which of its columns are copies or totals of another table's.

That two tables agree today may be chance: a filter may not have dropped a row yet. That the SQL
copies one into the other is not. Whatever cannot be read is taken to be worked out.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from vouch.core.columns import folded
from vouch.core.suggestions import Table

Path = tuple[str, ...]
"""The aliases on the way to a table. They tell two readings of one table apart."""
How = Literal["copy", "extreme", "sum", "count", "count distinct"]

_AGGREGATES: dict[type[exp.Expr], How] = {
    exp.Min: "extreme",
    exp.Max: "extreme",
    exp.Sum: "sum",
    exp.Count: "count",
}
_DROPPING_ROWS = ("where", "having", "qualify", "distinct", "limit", "offset", "sample", "laterals")


@dataclass(frozen=True)
class Origin:
    path: Path
    table: str
    column: str | None
    """None for `count(*)`."""
    how: How = "copy"
    groups: tuple[str, ...] = ()
    """For a total, the table's columns that it is grouped by."""

    @property
    def is_total(self) -> bool:
        return self.how not in ("copy", "extreme")


@dataclass
class Derivation:
    columns: dict[str, Origin | None]
    """By folded name. None for one that is worked out."""
    driver: Origin | None = None
    """The table of which every row is kept."""
    equal: list[tuple[Origin, Origin]] = field(default_factory=list)
    """The columns that are joined on."""

    def under(self, alias: str) -> "Derivation":
        def moved(origin: Origin) -> Origin:
            return replace(origin, path=(alias, *origin.path))

        return Derivation(
            {name: origin and moved(origin) for name, origin in self.columns.items()},
            self.driver and moved(self.driver),
            [(moved(left), moved(right)) for left, right in self.equal],
        )


class _Unreadable(Exception):
    pass


def derive(query: str, inputs: Sequence[Table], engine: str) -> Derivation | None:
    try:
        known = {
            _place(exp.to_table(table.sql, dialect=engine)): Derivation(
                {folded(c.name): Origin((), table.name, c.name) for c in table.columns},
                Origin((), table.name, None),
            )
            for table in inputs
        }
        return _query(sqlglot.parse_one(query, dialect=engine), known)
    except (SqlglotError, _Unreadable, RecursionError):
        return None


_Known = Mapping[tuple[str, str], Derivation | None]


def _place(table: exp.Table) -> tuple[str, str]:
    return folded(table.db), folded(table.name)


def _query(query: exp.Expr, known: _Known) -> Derivation:
    known = dict(known)
    for cte in query.ctes if isinstance(query, exp.Query) else ():
        try:
            found = None if cte.alias_column_names else _query(cte.this, known)
        except _Unreadable:
            found = None
        known["", folded(cte.alias)] = found
    if isinstance(query, exp.Subquery):
        return _query(query.this, known)
    if isinstance(query, exp.SetOperation):
        return Derivation(dict.fromkeys(_query(query.this, known).columns))
    if not isinstance(query, exp.Select):
        raise _Unreadable
    try:
        return _Select(query, known).derivation()
    except _Unreadable:
        if query.is_star:
            raise
        return Derivation({folded(name): None for name in query.named_selects})


class _Select:
    def __init__(self, select: exp.Select, known: _Known) -> None:
        self.select, self.known = select, known
        self.sources: dict[str, Derivation] = {}
        self.shared: set[str] = set()
        if not (start := select.args.get("from_")):
            raise _Unreadable
        first = self._add(start.this)
        self.keeps_rows = not any(select.args.get(clause) for clause in _DROPPING_ROWS)
        self.equal: list[tuple[Origin, Origin]] = []
        for join in select.args.get("joins") or ():
            self._join(join)
        self.driver = first.driver if self.keeps_rows else None
        self.is_grouped = bool(select.args.get("group")) or any(
            not call.find_ancestor(exp.Window) and call.parent_select is select
            for projection in select.expressions
            for call in projection.find_all(exp.AggFunc)
        )

    def derivation(self) -> Derivation:
        if self.select.find(exp.Rollup, exp.Cube, exp.GroupingSets, exp.Explode, exp.Columns):
            raise _Unreadable
        columns: dict[str, Origin | None] = {}
        for name, origin in self._projections():
            if name in columns:
                raise _Unreadable
            columns[name] = origin
        # Joined on to rows that were filtered, a total may have lost some of its groups.
        is_whole = self.keeps_rows and (self.driver or len(self.sources) == 1)
        groups = [origin for origin in columns.values() if origin and origin.how == "copy"]
        for name, origin in columns.items():
            if origin and origin.is_total and not is_whole:
                columns[name] = None
            elif origin and origin.is_total and self.is_grouped:
                own = (one.column or "" for one in groups if one.path == origin.path)
                columns[name] = replace(origin, groups=tuple(own))
        inner = [pair for source in self.sources.values() for pair in source.equal]
        return Derivation(columns, None if self.is_grouped else self.driver, inner + self.equal)

    def _add(self, source: exp.Expr) -> Derivation:
        if source.alias_column_names or source.args.get("pivots") or source.args.get("sample"):
            raise _Unreadable
        if isinstance(source, exp.Subquery):
            found: Derivation | None = _query(source.this, self.known)
        else:
            found = self.known.get(_place(source)) if isinstance(source, exp.Table) else None
        if not found:
            raise _Unreadable
        alias = folded(source.alias_or_name)
        self.sources[alias] = found.under(alias)
        return self.sources[alias]

    def _join(self, join: exp.Join) -> None:
        if join.side in ("RIGHT", "FULL") or join.method or join.kind in ("SEMI", "ANTI"):
            raise _Unreadable
        self.keeps_rows &= join.side == "LEFT"
        using = [folded(name.name) for name in join.args.get("using") or ()]
        left = [self._named(name) for name in using]
        joined = self._add(join.this)
        self.shared.update(using)
        pairs = list(zip(left, map(joined.columns.get, using), strict=True))
        condition = join.args.get("on")
        for term in condition.flatten() if isinstance(condition, exp.And) else [condition]:
            if isinstance(term, exp.EQ):
                pairs.append((self._origin(term.this), self._origin(term.expression)))
        self.equal += [(one, other) for one, other in pairs if one and other]

    def _projections(self) -> Iterator[tuple[str, Origin | None]]:
        for projection in self.select.expressions:
            if not projection.is_star:
                yield folded(projection.alias_or_name), self._origin(projection.unalias())
                continue
            star = projection if isinstance(projection, exp.Star) else projection.this
            alias = folded(projection.text("table"))
            if any(given for name, given in star.args.items() if name != "except_"):
                raise _Unreadable
            if alias and alias not in self.sources:
                raise _Unreadable
            left_out = {folded(column.name) for column in star.args.get("except_") or ()}
            for source in [self.sources[alias]] if alias else self.sources.values():
                for name, origin in source.columns.items():
                    if name not in left_out:
                        yield name, origin
                left_out |= self.shared & source.columns.keys()

    def _origin(self, value: exp.Expr) -> Origin | None:
        value = value.unnest()
        if isinstance(value, exp.Column):
            origin = self._named(folded(value.name), folded(value.table))
            return None if origin and origin.is_total and self.select.args.get("group") else origin
        if isinstance(value, exp.Coalesce) and [other.sql() for other in value.expressions] == [
            "0"
        ]:
            origin = self._origin(value.this)
            return origin if origin and origin.is_total else None
        if not (how := _AGGREGATES.get(type(value))) or value.args.get("expressions"):
            return None
        argument = value.this
        if isinstance(argument, exp.Star):
            return self.driver and replace(self.driver, how=how) if len(self.sources) == 1 else None
        if isinstance(argument, exp.Distinct) and how == "count" and len(argument.expressions) == 1:
            how, argument = "count distinct", argument.expressions[0]
        origin = self._origin(argument) if argument else None
        if not origin or origin.how != "copy":
            return None
        is_whole = self.driver and self.driver.path == origin.path
        return replace(origin, how=how) if is_whole or how == "extreme" else None

    def _named(self, name: str, alias: str = "") -> Origin | None:
        sources = (source for own, source in self.sources.items() if alias in ("", own))
        return next((source.columns[name] for source in sources if name in source.columns), None)
