"""Settling which currency a file's money is in, so that no other is taken for it."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.catalog import Column
from vouch.loading.readers import arrays, money, numbers
from vouch.loading.readers.source import Source


class Currencies:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._signs: Counter[str] = Counter()
        """Of the amounts whose currency is not declared. "" counts those without a sign."""
        self._foreign: dict[str, set[str]] = {}

    def observe(self, column: Column, values: pa.Array) -> pa.Array:
        """Count the signs, and return the values as bare numbers where they may be read."""
        dressed = pc.invert(arrays.matches(values, numbers.CANONICAL))
        signs: Counter[str] = Counter({"": dressed.false_count})
        for each in pc.value_counts(values.filter(dressed)).to_pylist():
            sign, number = money.split(each["values"])
            if any(numbers.read_number(number, mark) for mark in numbers.PATTERNS):
                signs[sign] += each["counts"]
        known = self._known(column)
        if not known:
            self._signs += signs
        elif foreign := {sign for sign in signs if not money.is_own(sign, known)}:
            self._foreign.setdefault(f"{column.name} is in {known}", set()).update(foreign)

        def bare(text: str) -> str:
            sign, number = money.split(text)
            return number if not known or money.is_own(sign, known) else text

        return arrays.rewrite(values, dressed, bare)

    def of(self, column: Column) -> str:
        return self._known(column) or self.shown() or money.UNKNOWN

    def shown(self) -> str | None:
        """The one currency that the signs give to the columns that declare none."""
        signs = self._signs.keys() - {""}
        named = set(map(money.currency_of, signs))
        # People add a sign to the odd amount that is foreign, but a plain $ only says "money".
        is_usual = signs == {"$"} or self._signs[""] * 2 < self._signs.total()
        return named.pop() if len(named) == 1 and is_usual else None

    def note(self) -> None:
        for declared, signs in self._foreign.items():
            self._source.note(f"{declared}, so amounts in {_listed(signs)} are unreadable.")
        if (signs := self._signs.keys() - {""}) and not self.shown():
            self._source.note(
                f"its amounts may be in several currencies, so those in {_listed(signs)} are "
                f"unreadable. State the `currency` of {self._source.table.name} in vouch.yml."
            )

    def _known(self, column: Column) -> str | None:
        if column.currency == money.UNKNOWN:
            return self._source.settings.currency
        return column.currency


def _listed(signs: set[str]) -> str:
    return ", ".join(sorted(signs)[:10])
