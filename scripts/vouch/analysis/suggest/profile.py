"""A table's figures, for its older and its newer rows, and a sample of the older ones."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from vouch.analysis.suggest import names
from vouch.core.columns import Column, find_column, folded
from vouch.core.errors import Refusal
from vouch.core.sql import identifier
from vouch.core.suggestions import Table
from vouch.engines.session import Session

SUPPORT = 30
"""Fewer rows than this agree by chance too easily."""
DAY = 86_400
OLDER_SHARE = 0.7
_SAMPLED = 2_000
_COLUMNS_A_QUERY = 200
_EMAIL_OR_PHONE = re.compile(r"[^@\s]+@[^@\s]+\.\w+|\+[\d ()-]{8,}|\(?\d{3}\)?[ -]\d{3}-\d{4}")
_FULL_NAME = re.compile(r"[^\W\d_][^\W\dA-Z_]+( [^\W\da-z_][\w.'-]*){1,2}")


@dataclass(frozen=True)
class Figures:
    """Of one column in one part of the rows. A time counts in seconds, and a text by its length."""

    filled: int = 0
    least: float = math.inf
    most: float = -math.inf
    mean: float = 0


@dataclass(eq=False)
class Field:
    """A column, with what was measured of it."""

    column: Column
    older: Figures = Figures()
    newer: Figures = Figures()
    sample: list[Any] = field(default_factory=list)
    """Its values in the sampled rows: floats for numbers and times, and text for the rest."""
    is_personal: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def filled(self) -> int:
        return self.older.filled + self.newer.filled

    @property
    def least(self) -> float:
        return min(self.older.least, self.newer.least)

    @property
    def most(self) -> float:
        return max(self.older.most, self.newer.most)

    @property
    def is_finite(self) -> bool:
        parts = [part for part in (self.older, self.newer) if part.filled]
        return bool(parts) and all(math.isfinite(part.least + part.most) for part in parts)

    @property
    def is_time(self) -> bool:
        return self.column.kind == "time"

    @property
    def is_text(self) -> bool:
        return self.column.kind == "text"

    @property
    def is_identifier(self) -> bool:
        can_be = self.column.kind in ("text", "uuid", "integer", "decimal")
        return self.column.kind == "uuid" or (can_be and names.ends_in(self.name, names.IDENTIFIER))

    @property
    def is_measure(self) -> bool:
        is_label = self.is_identifier or names.ends_in(self.name, names.LABEL)
        return self.column.is_number and not is_label

    @property
    def is_open_ended(self) -> bool:
        """Whether its values name things, of which there will be more: ids, places, products."""
        is_code = self.is_identifier and not names.has(self.name, names.CLOSED_LIST)
        is_abbreviated = self.is_text and 2 * sum(len(v) <= 3 for v in self.counts) > len(
            self.counts
        )
        is_place = names.words(self.name)[-1] == "state" and (
            is_abbreviated or names.has(self.name, names.WHEREABOUTS)
        )
        growing = names.GROWING_LIST | names.SURE_IDENTIFIER | names.LABEL
        return is_code or is_place or names.ends_in(self.name, growing)

    @cached_property
    def values(self) -> list[Any]:
        """The sample without its NULLs, in order."""
        return sorted(value for value in self.sample if value is not None)

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(self.values)

    def hides(self, text: str | None) -> bool:
        """A stray address in an ordinary column is personal too."""
        return bool(text and (self.is_personal or _EMAIL_OR_PHONE.search(text)))

    def quantile(self, share: float) -> float:
        return float(self.values[int(share * (len(self.values) - 1))])


class Profile:
    def __init__(self, session: Session, table: Table) -> None:
        self.session, self.table = session, table
        self.source = f"{table.sql} as studied"
        self.fields = [Field(column) for column in table.columns]
        self.rows: int = session.value(f"select count(*) from {self.source}")
        self.key: tuple[Field, ...] = ()
        self.near_key: tuple[Field, ...] = ()
        self._distinct: dict[tuple[Field, ...], int] = {}
        self.event_time = self._event_time()
        self.order = self._order()
        self.is_newer = self.is_after(OLDER_SHARE)
        self._measure()
        self._sample()
        restricted = set(map(folded, table.restricted))
        for one in self.fields:
            one.is_personal = folded(one.name) in restricted or self._looks_personal(one)

    def __getitem__(self, name: str) -> Field:
        column = find_column(list(self.table.columns), name)
        if not column:
            raise Refusal(f"{self.table.name} has no column {name}.")
        return next(one for one in self.fields if one.column is column)

    def having(self, is_wanted: Callable[[Field], object]) -> list[Field]:
        """Among the columns that hold a value. Those that start with `_` are bookkeeping."""
        return [f for f in self.fields if f.values and not f.name.startswith("_") and is_wanted(f)]

    def is_after(self, share: float) -> str:
        """The condition of the rows that came after the first `share` of them."""
        if not self.order:
            return "false"
        age = _as_number(self.order)
        cut = self.session.value(
            f"select percentile_disc({share}) within group (order by {age}) from {self.source}"
        )
        return f"({age} > {cut!r}) is true" if cut is not None and math.isfinite(cut) else "false"

    def distinct(self, *fields: Field) -> int:
        """The number of different values, or combinations of them, that have no NULL."""
        if fields not in self._distinct:
            self._distinct[fields] = self.session.value(f"""
                select count(*)
                from (
                    select distinct {", ".join(one.sql for one in fields)}
                    from {self.source}
                    where {" and ".join(f"{one.sql} is not null" for one in fields)}
                ) as combinations
            """)
        return self._distinct[fields]

    def _event_time(self) -> Field | None:
        """When a row came to be: a time that nearly every row has, and that does not change."""
        if self.table.event_time:
            return self[self.table.event_time]
        times = [
            one
            for one in self.fields
            if one.is_time
            and not one.name.startswith("_")
            and not names.has(one.name, names.REVISED)
            and not names.is_personal(one.name, self.table.name)
        ]
        if not times:
            return None
        counts = ", ".join(f"count({one.sql})" for one in times)
        filled = self.session.execute(f"select {counts} from {self.source}").tuples[0]
        usual = [one for one, count in zip(times, filled, strict=True) if count > 0.9 * self.rows]

        def rank(one: Field) -> tuple[bool, bool]:
            return not names.has(one.name, names.BEGINNING), names.has(one.name, names.PLANNED)

        return min(usual, key=rank, default=None)

    def _order(self) -> Field | None:
        """Without an event time, a table's own serial number tells which rows came first."""
        if self.event_time and self.event_time.is_time:
            return self.event_time
        serials = (
            one
            for one in self.fields
            if one.column.kind == "integer" and names.is_own_id(one.name, self.table.name)
        )
        return next((one for one in serials if self.distinct(one) > 0.9 * self.rows), None)

    def _measure(self) -> None:
        for fields in self._in_batches():
            figures = ", ".join(
                f"count({one.sql}), min({size}), max({size}), avg({_bounded(size)})"
                for one in fields
                for size in [_as_number(one)]
            )
            query = f"select ({self.is_newer}) is true, {figures} from {self.source} group by 1"
            for is_newer, *found in self.session.execute(query).tuples:
                for position, one in enumerate(fields):
                    filled, *sizes = found[4 * position : 4 * position + 4]
                    if filled:
                        part = Figures(filled, *(math.nan if s is None else s for s in sizes))
                        setattr(one, "newer" if is_newer else "older", part)

    def _sample(self) -> None:
        """Chosen by their values, so that every run and either engine takes the same rows."""
        simple = [f for f in self.fields if f.column.kind not in ("list", "json", "other")]
        if not simple:
            return
        telling = sorted(simple, key=lambda one: not one.is_identifier)[:4]
        texts = ", ".join(
            f"cast(floor({_as_number(one)}) as text)" if one.is_time else f"cast({one.sql} as text)"
            for one in telling
        )
        values = ", ".join(
            _as_number(one)
            if one.is_time or one.column.is_number
            else f"left(cast({one.sql} as text), 200)"
            for one in self.fields
        )
        rows = self.session.execute(f"""
            select {values}
            from {self.source}
            where not {self.is_newer}
            order by md5(concat_ws('|', {texts})) collate "C"
            limit {_SAMPLED}
        """).tuples
        for one, column in zip(self.fields, zip(*rows, strict=True), strict=False):
            one.sample = [None if _is_no_number(value) else value for value in column]

    def _in_batches(self) -> Iterator[list[Field]]:
        for start in range(0, len(self.fields), _COLUMNS_A_QUERY):
            yield self.fields[start : start + _COLUMNS_A_QUERY]

    def _looks_personal(self, one: Field) -> bool:
        if names.is_personal(one.name, self.table.name):
            return True
        if not one.is_text or not one.values:
            return False
        if any(_EMAIL_OR_PHONE.search(value) for value in one.counts):
            return True
        full_names = sum(bool(_FULL_NAME.fullmatch(value)) for value in one.counts)
        is_list = names.ends_in(one.name, names.CLOSED_LIST)
        return full_names > 0.8 * len(one.counts) and not is_list


def _as_number(one: Field) -> str:
    if one.is_time:
        return f"cast(extract(epoch from {one.sql}) as double precision)"
    if one.column.is_number:
        return f"cast({one.sql} as double precision)"
    return f"cast({f'length({one.sql})' if one.is_text else 0} as double precision)"


def _bounded(number: str) -> str:
    """An average of huge numbers would overflow."""
    return f"case when abs({number}) < 1e100 then {number} end"


def _is_no_number(value: object) -> bool:
    return isinstance(value, float) and not math.isfinite(value)
