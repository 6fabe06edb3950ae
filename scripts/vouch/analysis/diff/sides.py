"""The two versions of a relation, and how their columns are brought to a common type."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from vouch.core.columns import Column, ColumnChange, find_column
from vouch.core.sql import identifier
from vouch.engines.session import Session

_FAMILIES = {"integer": "number", "decimal": "number", "float": "number"}


@dataclass(frozen=True)
class Side:
    relation: str
    """As SQL."""
    columns: list[Column]
    readings: Mapping[str, str] = field(default_factory=dict)
    """For a file of text, whose types are inferred: the SQL that gives each column its type."""

    @classmethod
    def of(cls, session: Session, relation: str) -> "Side":
        return cls(relation, session.columns(relation))

    def typed(self, column: Column) -> str:
        return self.readings.get(column.name) or identifier(column.name)


@dataclass(frozen=True)
class Pair:
    """A column that both sides have."""

    old: Column
    new: Column
    old_sql: str
    new_sql: str
    """Its value on each side, in types that compare."""

    @property
    def name(self) -> str:
        return self.new.name

    @property
    def is_number(self) -> bool:
        return self.old.is_number and self.new.is_number


def pair_columns(old: Side, new: Side, engine: str) -> tuple[list[Pair], list[ColumnChange]]:
    """By name, in any order and in any case. A very name goes before one that differs in case."""
    names = {column.name for column in new.columns}
    unpaired, pairs, changes = list(old.columns), [], []
    for column in new.columns:
        free = [c for c in unpaired if c.name == column.name or c.name not in names]
        if was := find_column(free, f'"{column.name}"'):
            unpaired.remove(was)
            pairs.append(Pair(was, column, *_comparable(old, was, new, column, engine)))
            if _is_retyped(old, was, new, column):
                changes.append(ColumnChange(column.name, _type(old, was), _type(new, column)))
        else:
            changes.append(ColumnChange(column.name, None, _type(new, column)))
    return pairs, changes + [ColumnChange(c.name, _type(old, c), None) for c in unpaired]


def _comparable(old: Side, was: Column, new: Side, now: Column, engine: str) -> Iterator[str]:
    """Numbers compare as numbers and times as times. Whatever else differs in type does as text."""
    for side, column, other in ((old, was, now), (new, now, was)):
        name, value = identifier(column.name), side.typed(column)
        if not column.type:
            # An empty column of a file has no type of its own.
            yield f"cast(null as {other.type if _family(other) in _NATIVE else 'text'})"
        elif _family(column) not in _NATIVE or (other.type and _family(other) != _family(column)):
            # PostgreSQL cannot tell whether two values of json, xml or a geometric type are equal.
            yield f"cast({name} as text)"
        elif other.kind == "float" and side.readings:
            # Straight from the digits, to the float that the other side would have made of them.
            yield f"cast(cast({value} as text) as {other.type})"
        elif column.kind == "decimal" and engine == "postgres" and column.type != other.type:
            # Rows are paired by their key as text, and there 1.0 would not be 1.00.
            yield f"trim_scale({value})"
        else:
            yield value


_NATIVE = ("number", "time", "boolean")


def _family(column: Column) -> str:
    return _FAMILIES.get(column.kind, column.kind)


def _is_retyped(old: Side, was: Column, new: Side, now: Column) -> bool:
    """A file of text does not say whether 12 is an integer, a decimal or a text."""
    if not (old.readings or new.readings):
        return was.type != now.type
    stated = [column for side, column in ((old, was), (new, now)) if not side.readings]
    can_hold_anything = any(_family(column) not in _NATIVE for column in stated)
    return bool(was.type and now.type and not can_hold_anything and _family(was) != _family(now))


def _type(side: Side, column: Column) -> str:
    return (_family(column) if column.type else "empty") if side.readings else column.type
