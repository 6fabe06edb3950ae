"""Reading a file whose columns nobody has declared: its header says which they are."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vouch.loading.catalog import Column, Table
from vouch.loading.readers import limits
from vouch.loading.readers.delimited import read_delimited
from vouch.loading.readers.dialect import Dialect, text_of
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.header import SEPARATORS
from vouch.loading.readers.json_text import read_json
from vouch.loading.readers.matching import sheets_named
from vouch.loading.readers.parquet import flat_columns, read_parquet
from vouch.loading.readers.settings import Settings
from vouch.loading.readers.sheets import list_sheets, read_sheets
from vouch.loading.readers.source import Batch, Source
from vouch.loading.readers.workbook import _text, read_workbook

_SURVEYED = 2 * limits.LINES_ABOVE_HEADER
_BLANK = re.compile("column [0-9]+")
Record = Sequence[str]


class Undeclared(Source):
    """`price` and `price %` are two columns here, though a declared name would match both."""

    is_padded = False
    """Its header has a space after each separator, so such a space is no part of a value."""

    def __init__(self, file: DataFile, names: Sequence[str], settings: Settings) -> None:
        # A header's blank is named after its place, and only once the header has been found.
        self._by_name = {
            name: Column(name, optional=bool(_BLANK.fullmatch(name))) for name in names
        }
        super().__init__(file, Table("", file.name, tuple(self._by_name.values())), settings)

    def lookup(self, name: str) -> Column | None:
        return self._by_name.get(name)

    def read_as(self, column: Column) -> Column:
        return column


def read_undeclared(file: DataFile, settings: Settings) -> tuple[Undeclared, Iterator[Batch]]:
    """Every column is text, exactly as the file has it. Those that Parquet nests are left out."""
    settings = replace(settings, columns={}, deleted=None)
    if file.format == "parquet":
        source = Undeclared(file, flat_columns(file), settings)
        return source, read_parquet(source)
    if file.format == "json":
        keys = Undeclared(file, [], settings)
        for _ in read_json(keys):
            pass
        source = Undeclared(file, keys.extra_names(), settings)
        return source, read_json(source)
    if file.format == "workbook":
        sheet, records = _sheet(file, settings)
        source = Undeclared(
            file, _names(_header(file, records)), replace(settings, sheet=sheet.strip())
        )
        return source, read_workbook(source)
    lines = next(file.lines(settings.encoding), [])[:_SURVEYED]
    readings = {mark: list(_records(lines, mark)) for mark in settings.separator or SEPARATORS}
    separator = max(readings, key=lambda mark: _agreement(readings[mark]))
    header = _header(file, readings[separator])
    source = Undeclared(file, _names(header), replace(settings, separator=separator))
    source.is_padded = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    return source, read_delimited(source)


def _sheet(file: DataFile, settings: Settings) -> tuple[str, list[Record]]:
    listed = list_sheets(file)
    names = [name for name, is_visible in listed.items() if is_visible]
    if settings.sheet:
        names = sheets_named(Table("", "", ()), settings, listed)
    filled = {name: rows for name, rows in read_sheets(file, names).items() if rows}
    if names and not filled:
        raise file.empty()
    if len(filled) != 1:
        raise file.refusal(
            f"its sheets are {', '.join(map(repr, listed))}. State its `sheet` in vouch.yml."
        )
    ((name, rows),) = filled.items()
    return name, [list(map(_text, json.loads(row))) for row in rows[:_SURVEYED]]


def _records(lines: Sequence[bytes], separator: str) -> Iterator[Record]:
    dialect, first = Dialect(separator), 0
    while first < len(lines):
        end = dialect.end_of_record(lines, first) or first + 1
        yield dialect.split(text_of(lines[first:end]))[0]
        first = end


def _agreement(records: Sequence[Record]) -> tuple[int, int]:
    """How many records have the commonest width, and that width. One field is no sign."""
    widths = Counter(len(record) for record in records if len(record) > 1 and any(record))
    return max(((count, width) for width, count in widths.items()), default=(0, 1))


def _header(file: DataFile, records: Sequence[Record]) -> Record:
    """The first record that fills most of the table's width. What lies above it is a title."""
    rows = [record for record in records if "".join(record).strip()]
    if not rows:
        raise file.empty()
    filled = [sum(bool(field.strip()) for field in row) for row in rows]
    # A separator in one record of many is a part of its text, in a file of one column.
    is_table = 2 * sum(len(row) > 1 for row in rows) >= min(len(rows), 4)
    width = sorted(filled)[len(filled) * 3 // 4] if is_table else 1
    return next(
        row
        for row, count in zip(rows, filled, strict=True)
        # pandas leaves the name of its index blank.
        if 2 * count > width or (len(row) == 2 and not row[0])
    )


def _names(header: Record) -> list[str]:
    return [name.strip() or f"column {place}" for place, name in enumerate(header, 1)]
