"""Faults in a table's shape, for the checks that judge its columns and not its rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from vouch.analysis.prove.relations import Probe
from vouch.core.columns import Column, ColumnChange, find_column

_MOST_ADDED = 10
_MANY_COLUMNS = 100


@dataclass(frozen=True)
class Reshaping:
    name: str
    changes: tuple[ColumnChange, ...]

    @property
    def column(self) -> str | None:
        return self.changes[0].name if len(self.changes) == 1 else None


def reshapings(probe: Probe, columns: list[Column]) -> Iterator[Reshaping]:
    """First for the columns that the check's arguments name, or for all if they name none."""
    found = {word: find_column(columns, word) for word in probe.arguments}
    targets = list(dict.fromkeys(filter(None, found.values()))) or columns
    for column in targets:
        yield Reshaping("dropped_column", (_dropped(column),))
    # A check may allow text among several types. Hardly any also allows a time of day.
    for type in ("text", "time"):
        for column in targets:
            if not (type == "text" and column.kind == "text"):
                yield Reshaping("retyped_column", (ColumnChange(column.name, column.type, type),))
    absent = [word for word, column in found.items() if not column][:_MOST_ADDED]
    for name in ["unexpected", *absent]:
        yield Reshaping("added_column", (_added(name),))
    yield Reshaping("dropped_columns", tuple(map(_dropped, columns[1:])))
    yield Reshaping("added_columns", tuple(_added(f"extra_{n}") for n in range(_MANY_COLUMNS)))


def _dropped(column: Column) -> ColumnChange:
    return ColumnChange(column.name, column.type, None)


def _added(name: str) -> ColumnChange:
    return ColumnChange(name, None, "text")
