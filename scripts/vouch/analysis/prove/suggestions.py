"""For a fault that no check caught, a test that would have."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import yaml

from vouch.analysis.prove.faults import Fault, Faults
from vouch.analysis.prove.relations import Lineage, Relation
from vouch.analysis.prove.scratch import Scratch
from vouch.core.columns import Column
from vouch.core.sql import identifier, literal
from vouch.engines.session import SqlError

MOST_CATEGORIES = 20
Candidate = tuple[str, dict[str, object], str]
"""A test's name, its arguments, and an aggregate over the table that is true while it passes."""

# dbt would run such a value, were it among a test's arguments.
_JINJA = re.compile(r"{[{%#]|^\s*(env_var|ref|var|source|doc)\s*\(")


@dataclass
class Suggester:
    """The scratch database must hold all the data, since a bound is taken from what is there."""

    scratch: Scratch
    lineage: Lineage
    relation: Relation
    faults: Faults
    clock: datetime

    def suggest(self, fault: Fault, seed: int) -> str | None:
        """The first candidate that passes on the data as it is, and fails with the fault."""
        for name, arguments, condition in self._candidates(fault):
            with suppress(SqlError), self.scratch.undone():
                if (
                    self._passes(condition)
                    and self.scratch.value(self.faults.statement(fault, seed))
                    and not self._passes(condition)
                ):
                    test = {f"vouch.{name}": {"arguments": arguments}}
                    line = yaml.safe_dump(test, default_flow_style=True, sort_keys=False, width=1e4)
                    return f"- {line.strip()}"
        return None

    def _passes(self, condition: str) -> bool:
        return bool(self._figure(f"coalesce({condition}, true)"))

    def _figure(self, aggregate: str) -> object:
        # The count makes it one row, even where the rest is a subquery.
        return self.scratch.value(f"select {aggregate}, count(*) from {self.relation.sql}")

    def _candidates(self, fault: Fault) -> Iterator[Candidate]:
        """General rules first, then comparisons with an input, then bounds from today's data."""
        column = next((c for c in self.faults.columns if c.name == fault.column), None)
        with suppress(SqlError):
            yield from self._rules(column) if column else self._unique_key()
        for source in self.relation.inputs:
            yield from self._comparisons(source, [column.name] if column else self.faults.grain)
        with suppress(SqlError):
            yield from self._bounds(column) if column else self._row_count()

    def _unique_key(self) -> Iterator[Candidate]:
        if key := list(map(identifier, self.faults.grain)):
            keys = f"""
                select distinct {", ".join(key)} from {self.relation.sql}
                where {" and ".join(f"{name} is not null" for name in key)}
            """
            arguments: dict[str, object] = {"columns": list(map(_written, self.faults.grain))}
            yield "unique_key", arguments, f"count(*) = (select count(*) from ({keys}) as keys)"

    def _row_count(self) -> Iterator[Candidate]:
        count = self._figure("count(*)")
        yield "row_count", {"min": count, "max": count}, f"count(*) = {count}"

    def _comparisons(self, source: Relation, columns: list[str]) -> Iterator[Candidate]:
        same_count = f"count(*) = (select count(*) from {source.sql})"
        yield "reconciles", {"to": _reference(source)}, same_count
        if columns:
            # Qualified, so that a column which the input lacks is an error.
            listed = ", ".join(identifier("side", column) for column in columns)
            ours, theirs = (
                f"select {listed} from {r.sql} as side" for r in (self.relation, source)
            )
            yield (
                "same_rows",
                {"to": _reference(source), "columns": list(map(_written, columns))},
                f"{same_count} and not exists ({ours} except all {theirs})",
            )

    def _rules(self, column: Column) -> Iterator[Candidate]:
        name, role, finite = (
            identifier(column.name),
            self.faults.roles[column.name],
            _finite(column),
        )
        if_present = _on(column, allow_null=True)
        yield "required", _on(column), f"count({name}) = count(*) and {finite}"
        if role in ("money", "number"):
            yield "in_range", if_present | {"min": 0}, f"min({name}) >= 0 and {finite}"
        elif role == "date":
            yield "not_future", if_present, f"max({name}) <= '{self.clock:%F %T}+00'"
            for other, its_role in self.faults.roles.items():
                if its_role == "date" and other != column.name:
                    arguments = if_present | {"operator": "<=", "to": _written(other)}
                    yield "compares", arguments, f"bool_and({name} <= {identifier(other)})"
        elif role == "key":
            yield from self._references(column)
        elif role == "text":
            yield from self._categories(column)

    def _references(self, column: Column) -> Iterator[Candidate]:
        name = identifier(column.name)
        for parent in self.lineage.relations:
            if (
                parent is not self.relation
                and column.name in [found.name for found in self.scratch.built_columns(parent)]
                and self.scratch.value(
                    f"select count(distinct {name}) = count(*) from {parent.sql}"
                )
            ):
                orphans = f"""
                    select 1 from {self.relation.sql} as child
                    where child.{name} is not null and not exists (
                        select 1 from {parent.sql} as parent where parent.{name} = child.{name}
                    )
                """
                to, field = _reference(parent), _written(column.name)
                arguments = _on(column, allow_null=True, to=to, field=field)
                yield "references", arguments, f"not exists ({orphans})"

    def _categories(self, column: Column) -> Iterator[Candidate]:
        name = identifier(column.name)
        most = min(MOST_CATEGORIES, int(str(self._figure("count(*)"))) // 10 + 2)
        distinct = f"select distinct {name} from {self.relation.sql} where {name} is not null"
        values = sorted(
            value for (value,) in self.scratch.execute(f"{distinct} limit {most + 1}").tuples
        )
        if 0 < len(values) <= most and not any(map(_JINJA.search, values)):
            is_listed = f"bool_and({name} in ({', '.join(map(literal, values))}))"
            yield "in_set", _on(column, allow_null=True, values=values), is_listed

    def _bounds(self, column: Column) -> Iterator[Candidate]:
        name, role = identifier(column.name), self.faults.roles[column.name]
        if not self._passes(_finite(column)):
            return
        nulls = f"avg(case when {name} is null then 1 else 0 end)"
        share = math.ceil(float(str(self._figure(nulls))) * 1e6) / 1e6
        yield "metric", _on(column, measure="null_share", max=share), f"{nulls} <= {share}"
        if role == "date":
            with suppress(ValueError, OverflowError):
                day = self._figure(f"cast(cast(min({name}) as date) as text)")
                # The test may count days in another time zone than this session does.
                first = str(date.fromisoformat(str(day)) - timedelta(days=column.is_zoned))
                yield (
                    "in_range",
                    _on(column, allow_null=True, min=first),
                    f"min({name}) >= '{first}'",
                )
        elif role in ("money", "number"):
            most = 2 * math.ceil(float(str(self._figure(f"coalesce(max({name}), 0)"))))
            yield "in_range", _on(column, allow_null=True, max=most), f"max({name}) <= {most}"


def _on(column: Column, **arguments: object) -> dict[str, object]:
    return {"column_name": _written(column.name), **arguments}


def _written(name: str) -> str:
    """As a test's argument. Unquoted, its case could be folded, or it could read as a call."""
    return identifier(name) if name != name.lower() or "(" in name else name


def _finite(column: Column) -> str:
    """To the package's tests, NaN and infinity are no values."""
    if column.kind not in ("float", "decimal"):
        return "true"
    value = f"cast({identifier(column.name)} as double precision)"
    return f"bool_and({value} not in ('NaN', 'Infinity', '-Infinity'))"


def _reference(relation: Relation) -> str:
    node = relation.nodes[0]
    if node["resource_type"] == "source":
        return f"source('{node['source_name']}', '{node['name']}')"
    return f"ref('{node['name']}')"
