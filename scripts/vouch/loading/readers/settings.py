"""vouch.yml: what a user states about an export that its files cannot settle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table

FILE_NAME = "vouch.yml"

_SHOWN_WHEN_SET = ("mode", "deleted", "sheet", "currency")
"""Settings that the first stored digests did not know."""


@dataclass(frozen=True)
class Expected:
    """The sender's control totals."""

    rows: int | None
    totals: Mapping[str, Decimal]


@dataclass(frozen=True)
class Settings:
    """One table's entry. Stored deliveries hold a digest of its repr, so that must not change."""

    file: tuple[str, ...] = field(default=(), repr=False)
    """Left out of the repr, which tells whether two loads read the same bytes in the same way."""
    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    encoding: str = "utf-8"
    separator: str | None = None
    decimal: str | None = None
    date_format: str | None = None
    """Reduced to the order of its parts: dmy, mdy or ymd."""
    timezone: ZoneInfo | None = None
    mode: Literal["full", "delta"] = "full"
    deleted: str | None = None
    """The file's name for the column that marks removals."""
    sheet: str | None = None
    currency: str | None = None
    """Of the money columns whose source declares none."""
    expect: Expected | None = field(default=None, repr=False)

    def __repr__(self) -> str:
        shown = (
            f"{each.name}={getattr(self, each.name)!r}"
            for each in fields(self)
            if each.repr
            and (each.name not in _SHOWN_WHEN_SET or getattr(self, each.name) != each.default)
        )
        return f"Settings({', '.join(shown)})"


def read_settings(folder: Path, tables: Sequence[Table]) -> dict[str, Settings]:
    """The settings of every table, which are the defaults where vouch.yml is silent."""
    stated = stated_settings(folder, tables)
    return {table.name: stated.get(table.name, Settings()) for table in tables}


def stated_settings(folder: Path, tables: Sequence[Table] | None = None) -> dict[str, Settings]:
    """The entries of vouch.yml. Without tables, their names and columns are not checked."""
    for entry in folder.iterdir():
        if entry.name != FILE_NAME and entry.name.lower() in (FILE_NAME, "vouch.yaml"):
            raise Refusal(f"{entry.name}: settings are read from {FILE_NAME} only. Rename it.")
    stated = {}
    if (folder / FILE_NAME).exists():
        # pydantic is slow to load, and most deliveries have no settings.
        from vouch.loading.readers.settings_file import read_stated

        stated = read_stated(folder / FILE_NAME, tables)
    return {name: Settings(**entry) for name, entry in stated.items()}
