"""How two versions of a relation differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, Self

from vouch.core.columns import ColumnChange
from vouch.core.errors import Refusal

Change = Literal["added", "removed", "changed"]
RESTRICTED = "(restricted)"
"""Stands in the place of a restricted column's value."""


@dataclass(frozen=True)
class Declared:
    """What is known about a relation's columns. A name that it lacks is passed over."""

    key: Sequence[str] = ()
    money: Sequence[str] = ()
    event_time: str | None = None
    restricted: Sequence[str] = ()
    ignored: Sequence[str] = ()
    is_model: bool = False
    """Its columns that start with an underscore are bookkeeping, and are ignored. Names and types
    tell what it does not declare of its money and its event time."""

    @classmethod
    def of_model(cls, labels: Mapping[str, Any]) -> Self:
        """From what the package's macro `_subject` says."""
        names = ("key", "money", "event_time", "restricted", "ignored")
        return cls(**{name: labels[name] for name in names if name in labels}, is_model=True)


@dataclass(frozen=True)
class Tolerance:
    """By how much two numbers may differ and still count as the same."""

    limit: Decimal
    is_share: bool = False
    """Of the old number."""

    @classmethod
    def read(cls, text: str) -> Self:
        number = text.strip().removesuffix("%")
        try:
            limit = Decimal(number)
            is_valid = 0 <= limit < 10**15 and limit == round(limit, 12)
        except InvalidOperation:
            is_valid = False
        if not is_valid:
            raise Refusal(
                f"The tolerance {text!r} is not an amount such as 0.01, or a share such as 0.5%, "
                "with up to 12 decimals."
            )
        return cls(limit / 100, True) if "%" in text else cls(limit)


@dataclass(frozen=True)
class ColumnDiff:
    """What became of one column's values in the changed rows."""

    name: str
    filled: int
    emptied: int
    rewritten: int

    @property
    def changed(self) -> int:
        return self.filled + self.emptied + self.rewritten


@dataclass(frozen=True)
class MonthDiff:
    column: str
    month: str | None
    """As in 2026-03. None stands for the rows without an event time."""
    old: Decimal
    new: Decimal


@dataclass(frozen=True)
class Value:
    column: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Example:
    change: Change
    key: str
    values: Sequence[Value]
    """Of a changed row, those that differ. Of any other, all."""


@dataclass(frozen=True)
class RelationDiff:
    """It holds no value of a restricted column."""

    name: str
    old_rows: int | None
    new_rows: int | None
    """None where that version does not exist."""
    key: Sequence[str] = ()
    """Without one the rows are compared as multisets, and none counts as changed."""
    added: int = 0
    removed: int = 0
    changed: int = 0
    columns: Sequence[ColumnDiff] = ()
    column_changes: Sequence[ColumnChange] = ()
    ignored: Sequence[str] = ()
    null_keys: tuple[int, int] = (0, 0)
    repeated_keys: tuple[int, int] = (0, 0)
    """The old and the new rows whose key has a NULL, and those that share their key."""
    event_time: str | None = None
    months: Sequence[MonthDiff] = ()
    """Those whose money differs."""
    examples: Sequence[Example] = ()

    @property
    def is_same(self) -> bool:
        exists_in_both = (self.old_rows is None) == (self.new_rows is None)
        has_other_rows = self.added or self.removed or self.changed
        return exists_in_both and not (has_other_rows or self.column_changes)


@dataclass(frozen=True)
class Diffs:
    old: str
    new: str
    """What was compared, in words."""
    relations: Sequence[RelationDiff]
    not_compared: Mapping[str, str] = field(default_factory=dict)
    """The reason, by relation."""
