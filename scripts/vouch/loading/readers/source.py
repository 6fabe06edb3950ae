"""A file being read as a table: the names of its columns, and what its reader hands on."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from vouch.core.errors import Refusal
from vouch.core.naming import name_key
from vouch.loading.catalog import Column, Table
from vouch.loading.readers import limits
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.settings import Settings

DELETED = Column("_is_deleted")
"""Stored only for a table whose `deleted` is set."""


def _spelling(name: str) -> str:
    """An alias has wide braces for plain ones, which dbt would take for Jinja."""
    return unicodedata.normalize("NFC", name).strip().replace("\uff5b", "{").replace("\uff5d", "}")


@dataclass(frozen=True)
class Batch:
    """Records of one file, in order, as Arrow arrays of one length."""

    lines: pa.Array
    records: pa.Array
    defects: pa.Array
    extra: pa.Array
    cells: Mapping[str, pa.Array]
    """The text of the declared columns. One that is left out is NULL."""
    numbers: Mapping[str, pa.Array] = field(default_factory=dict)
    """Values that the format itself types as numbers, to which no convention applies."""

    def merged(self, other: "Batch") -> "Batch":
        """The records of both, in the order of their lines."""
        order = pc.sort_indices(pa.concat_arrays([self.lines, other.lines]))

        def both(ours: pa.Array, theirs: pa.Array) -> pa.Array:
            return pa.concat_arrays([ours, theirs]).take(order)

        def by_name(
            ours: Mapping[str, pa.Array], theirs: Mapping[str, pa.Array]
        ) -> dict[str, pa.Array]:
            nulls = [pa.nulls(len(batch.lines), pa.string()) for batch in (self, other)]
            names = {*ours, *theirs}
            return {n: both(ours.get(n, nulls[0]), theirs.get(n, nulls[1])) for n in names}

        return Batch(
            both(self.lines, other.lines),
            both(self.records, other.records),
            both(self.defects, other.defects),
            both(self.extra, other.extra),
            by_name(self.cells, other.cells),
            by_name(self.numbers, other.numbers),
        )


class Source:
    def __init__(self, file: DataFile, table: Table, settings: Settings) -> None:
        self.file = file
        self.table = table
        self.settings = settings
        self.notes: list[str] = []
        self.separator = ","
        """Evidence of the decimal mark. JSON and Parquet, which programs write, keep this one."""
        self._seen: dict[str, Column | None] = {}
        self.count = 0
        """The records read."""
        self.currency: str | None = None
        """The one that its signs show, where none is declared or stated."""
        self.has_live_rows = False
        """Whether a row was read that `deleted` does not mark."""
        self.columns = table.columns
        """Those to read from the file."""
        self._stated = dict(settings.columns)
        if settings.deleted:
            self.columns += (DELETED,)
            self._stated[DELETED.name] = settings.deleted
        # A stated name comes last, so that it wins over another column's own name.
        self._by_key = {
            name_key(name): column
            for column in sorted(self.columns, key=lambda column: column.name in self._stated)
            for name in self._names_of(column)
            if name_key(name)
        }
        # `price` and `price %` have one key, so only their very spelling tells them apart.
        stated_keys = set(map(name_key, self._stated.values()))
        self._by_spelling = {
            _spelling(name): column
            for column in self.columns
            for name in self._names_of(column)
            if not name_key(name) or (name in column.aliases and name_key(name) not in stated_keys)
        }

    def read_as(self, column: Column) -> Column:
        """The column under which readers hand on this one's values: one field may feed several."""
        is_found = column in self._by_key.values() or column in self._by_spelling.values()
        if self._is_required(column) and not is_found:
            return self.lookup(self._names_of(column)[0]) or column
        return column

    def _is_required(self, column: Column) -> bool:
        return not column.optional or column.name in self._stated

    def _names_of(self, column: Column) -> tuple[str, ...]:
        stated = self._stated.get(column.name)
        return (stated,) if stated else (column.name, *column.aliases)

    def lookup(self, name: str) -> Column | None:
        """The declared column that a name in the file stands for."""
        return self._by_spelling.get(_spelling(name)) or self._by_key.get(name_key(name))

    def meet(self, name: str) -> Column | None:
        """Like `lookup`, and remembers that the file has such a column."""
        if name not in self._seen:
            if len(self._seen) == limits.COLUMNS:
                raise self.file.refusal(f"it has more than the limit of {limits.COLUMNS} columns.")
            self._seen[name] = self.lookup(name)
        return self._seen[name]

    def meet_header(self, names: Sequence[str], line: int | None = None) -> list[Column | None]:
        """The column in each position of a header, which must name each once and lack none."""
        columns = [self.meet(name) for name in names]
        seen = set()
        for name, column in zip(names, columns, strict=True):
            if (column or name) in seen:
                raise self.file.refusal(f"the header repeats the column {name!r}.", line)
            seen.add(column or name)
        self.require_columns(line)
        return columns

    def missing(self, found: Iterable[Column | None]) -> list[Column]:
        """The columns that are not among those found, and that the file cannot do without."""
        present = set(found)
        needed = filter(self._is_required, self.columns)
        # A delta may list its removals by their keys alone, which shows once its rows are read.
        if self.settings.mode == "delta" and self.settings.deleted and not self.has_live_rows:
            needed = filter(lambda c: c == DELETED or c.name in self.table.key, needed)
        return [column for column in needed if self.read_as(column) not in present]

    def require_columns(self, line: int | None = None) -> None:
        if missing := self.missing(self._seen.values()):
            raise self.lacks(missing, line)

    def lacks(self, missing: Sequence[Column], line: int | None = None) -> Refusal:
        if list(missing) == [DELETED]:
            return self.file.refusal(
                f"missing column {self.settings.deleted}, which vouch.yml names as `deleted` for "
                f"{self.table.name}.",
                line,
            )
        names = ", ".join(dict.fromkeys(self._names_of(column)[0] for column in missing))
        return self.file.refusal(
            f"missing {'columns' if len(missing) > 1 else 'column'} {names}. If the file uses "
            f"other names, state them under `columns` for {self.table.name} in vouch.yml.",
            line,
        )

    def absent_names(self) -> list[str]:
        present = set(self._seen.values())
        return [c.name for c in self.columns if c.optional and self.read_as(c) not in present]

    def extra_names(self) -> list[str]:
        return [name for name, column in self._seen.items() if column is None]

    def note(self, sentence: str) -> None:
        self.notes.append(f"{self.file.name}: {sentence}")
