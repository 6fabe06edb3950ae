"""Settling how a file spells numbers and dates, from every one of its values.

A value that only one convention can read is a vote for it. A value that two conventions read
differently is a doubt, and a column with doubts is read only if the votes are clear.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.catalog import Column
from vouch.loading.readers import arrays, money, numbers, times
from vouch.loading.readers.currencies import Currencies
from vouch.loading.readers.source import Source

UNREADABLE_MARK = "?"
"""Goes before an unreadable value that dbt, ignorant of the file's convention, could read."""


@dataclass
class _Evidence:
    votes: Counter[str] = field(default_factory=Counter)
    doubts: int = 0
    first_doubt: tuple[int, str] = (0, "")
    """Its line and its text."""
    year_first: int = 0
    only_canonical_doubts: bool = True


@dataclass
class Speller:
    """Respells one column, and counts what it could not read."""

    read: Callable[[str], str | None]
    right_already: str | None
    """Matches the values that this convention leaves as they are."""
    misleading: str | None = None
    """Matches the unreadable values that need the mark."""
    filled: int = 0
    unreadable: int = 0

    def respell(self, values: pa.Array) -> pa.Array:
        todo = values.is_valid()
        if self.right_already:
            todo = pc.invert(arrays.matches(values, self.right_already))
        respelled = arrays.rewrite(values, todo, self.read)
        self.filled += len(values) - values.null_count
        self.unreadable += respelled.null_count - values.null_count
        if respelled.null_count == values.null_count:
            return respelled
        if self.misleading:
            values = pc.replace_substring_regex(
                values, f"^{self.misleading}$", UNREADABLE_MARK + r"\0"
            )
        return pc.coalesce(respelled, values)


class Survey:
    """Gathers the evidence of one file, then gives each typed column its speller."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._evidence = {c: _Evidence() for c in source.table.columns if c.kind != "text"}
        self.currencies = Currencies(source)

    def observe(self, rows: pa.RecordBatch) -> None:
        # The fields of a defective record may have slipped into the wrong columns.
        sound = rows["_defect"].is_null()
        if sound.false_count:
            rows = rows.filter(sound)
        for column, evidence in self._evidence.items():
            values = written = rows[column.name]
            if column.currency:
                values = self.currencies.observe(column, written)
            if not self._stated(column):
                _gather(evidence, column, values, written, rows["_line"])

    def spellers(self) -> dict[str, Speller]:
        return {column.name: self._speller(column) for column in self._evidence}

    def _stated(self, column: Column) -> str | None:
        settings = self._source.settings
        return settings.decimal if column.kind == "number" else settings.date_format

    def _speller(self, column: Column) -> Speller:
        stated = self._stated(column)
        choice = stated or self._settle(column)
        if column.kind == "number":
            read = partial(numbers.read_number, decimal=choice or ".")
            if column.currency:
                currency = self.currencies.of(column)
                read = partial(money.read_money, decimal=choice or ".", currency=currency)
            if choice == ",":
                return Speller(read, "-?[0-9]+", misleading=numbers.WITH_POINT)
            return Speller(read, numbers.CANONICAL)
        if column.kind == "date":
            read = partial(times.read_date, order=choice, stated=bool(stated))
            return Speller(read, times.CANONICAL_DATE)
        zone = self._source.settings.timezone
        read = partial(times.read_timestamp, order=choice, stated=bool(stated), zone=zone)
        if zone:
            return Speller(read, None, misleading=times.YEAR_FIRST)
        return Speller(read, times.CANONICAL_TIMESTAMP)

    def _settle(self, column: Column) -> str | None:
        """The decimal mark or the order of day and month; None if the column needs none."""
        own = self._evidence[column]
        is_number = column.kind == "number"
        whole_file: Counter[str] = Counter()
        for other, evidence in self._evidence.items():
            if (other.kind == "number") == is_number:
                whole_file += evidence.votes
        if own.doubts and own.only_canonical_doubts and self._source.separator == ",":
            # Locales with a decimal comma separate their fields with something else.
            whole_file["."] += 1

        # One vote may be one bad value, so it does not outweigh the rest of the file.
        if own.votes.total() > 1 and (winner := _clear_winner(own.votes)):
            return winner
        if max(own.votes.values(), default=0) <= 1 and (winner := _clear_winner(whole_file)):
            return winner
        if not own.doubts:
            # Nothing can be misread: the minority's values are unreadable, and dbt flags them.
            return max(own.votes, key=own.votes.__getitem__, default=None)
        if _are_strays(own.doubts, among=own.year_first):
            return None

        line, text = own.first_doubt
        setting = (
            '`decimal: "."` or `decimal: ","`'
            if is_number
            else "`date_format: DD/MM/YYYY` or `date_format: MM/DD/YYYY`"
        )
        raise self._source.file.refusal(
            f"{text[:40]!r} in {column.name} is ambiguous, and the rest of the file does not "
            f"settle it. State {setting} for {self._source.table.name} in vouch.yml.",
            line,
        )


def _gather(
    evidence: _Evidence, column: Column, values: pa.Array, written: pa.Array, lines: pa.Array
) -> None:
    """`written` has the values as the file does, with their currency signs."""
    spellings = numbers if column.kind == "number" else times
    fits = {name: arrays.matches(values, pattern) for name, pattern in spellings.PATTERNS.items()}
    both = pc.and_(*fits.values())
    evidence.votes += Counter(
        {name: fit.true_count - both.true_count for name, fit in fits.items()}
    )
    if spellings is times:
        evidence.year_first += arrays.matches(values, times.YEAR_FIRST).true_count
    if not both.true_count:
        return
    doubtful = pc.and_not(both, arrays.matches(values, spellings.UNAFFECTED))
    doubts = written.filter(doubtful)
    if len(doubts) and not evidence.doubts:
        evidence.first_doubt = lines.filter(doubtful)[0].as_py(), doubts[0].as_py()
    evidence.doubts += len(doubts)
    if arrays.matches(doubts, numbers.CANONICAL).false_count:
        evidence.only_canonical_doubts = False


def _clear_winner(votes: Counter[str]) -> str | None:
    for choice, count in votes.items():
        if _are_strays(votes.total() - count, among=count):
            return choice
    return None


def _are_strays(count: int, among: int) -> bool:
    """Whether so few values are slips rather than a second convention: one, or one in twenty."""
    return count < among and count <= max(1, among // 20)
