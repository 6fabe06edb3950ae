"""A relation's columns, with what DuckDB's and PostgreSQL's type names have in common."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

Kind = Literal[
    "integer", "decimal", "float", "text", "uuid", "time", "boolean", "list", "json", "other"
]

MONEY_NAME = re.compile(r"amount|price|cost|total|value|paid|profit|revenue|spend|mrr", re.I)

_KINDS: dict[Kind, str] = {
    "list": r".*\]",
    "integer": r"u?(tiny|small|big|huge)?int(eger)?",
    "decimal": r"(decimal|numeric)(\(.*\))?",
    "float": r"double( precision)?|float|real",
    "text": r"varchar|text|citext|bpchar|character( varying)?(\(\d+\))?",
    "uuid": r"uuid",
    "time": r"date|timestamp(_[mn]?s)?(\(\d\))?( with(out)? time zone)?",
    "boolean": r"boolean",
    "json": r"jsonb?",
}
_INTEGER_BITS = {"tinyint": 8, "smallint": 16, "integer": 32, "bigint": 64}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """As the engine spells it."""
    labels: tuple[str, ...] = ()
    """The values of an enum."""

    @cached_property
    def kind(self) -> Kind:
        found = (kind for kind, names in _KINDS.items() if re.fullmatch(names, self.type, re.I))
        return next(found, "other")

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal", "float")

    @property
    def is_zoned(self) -> bool:
        return self.type.lower().endswith("with time zone")

    def shown(self, text: str | None) -> str | None:
        """A value without the zeros that PostgreSQL leaves after a division."""
        return re.sub(r"(\.\d{2}\d*?)0+$", r"\1", text) if text and self.kind == "decimal" else text

    @property
    def largest(self) -> Decimal | None:
        """The largest number that fits, where the type has a limit within reach."""
        name = self.type.lower()
        if bits := _INTEGER_BITS.get(name.removeprefix("u")):
            return Decimal(2 ** (bits if name.startswith("u") else bits - 1) - 1)
        if digits := re.fullmatch(r"(?:decimal|numeric)\((\d+),(-?\d+)\)", name):
            return Decimal(f"{'9' * int(digits[1])}e{-int(digits[2])}")
        return None


@dataclass(frozen=True)
class ColumnChange:
    """A column that was added, dropped or given another type."""

    name: str
    old_type: str | None
    new_type: str | None


def find_column(columns: list[Column], written: str) -> Column | None:
    """The column that a user means: that of the very name, or else one that differs in case."""
    name = written[1:-1] if len(written) > 2 and written[0] == written[-1] == '"' else written
    exact = (column for column in columns if column.name == name)
    alike = (column for column in columns if folded(column.name) == folded(name))
    return next(exact, None) or next(alike, None)


def folded(name: str) -> str:
    """What is left of a name where it counts least: in lower case, and cut as by PostgreSQL."""
    return shortened(name.lower())


def shortened(name: str) -> str:
    """PostgreSQL keeps the first 63 bytes of a name."""
    return name.encode()[:63].decode(errors="ignore")
