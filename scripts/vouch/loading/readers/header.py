"""Finding the header of delimited text by its names, and telling records from other lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from vouch.loading.catalog import Column
from vouch.loading.readers import limits
from vouch.loading.readers.dialect import Dialect, text_of
from vouch.loading.readers.source import Source

SEPARATORS = ",;\t|"

_DIGIT = re.compile("[0-9]")


@dataclass(frozen=True)
class Header:
    dialect: Dialect
    names: Sequence[str]
    columns: Sequence[Column | None]
    end: int
    """The number of lines up to and including the header."""

    def fits(self, lines: Sequence[bytes]) -> bool:
        """Whether the lines would make a plausible record on their own."""
        fields, _ = self.dialect.split(text_of(lines))
        return len(fields) == len(self.names) and all(
            _DIGIT.search(field)
            for field, column in zip(fields, self.columns, strict=True)
            if column and column.kind != "text" and field.strip()
        )


def find_header(source: Source, lines: Sequence[bytes], separators: str) -> Header:
    """The first record that names every column; failing that, a refusal about the closest."""
    if not any(line.strip() for line in lines):
        raise source.file.empty()
    dialects = [Dialect(separator) for separator in separators]
    lines = lines[: 2 * limits.LINES_ABOVE_HEADER]
    closest: tuple[list[Column], int] | None = None
    for first in range(min(len(lines), limits.LINES_ABOVE_HEADER + 1)):
        for dialect in dialects:
            end = dialect.end_of_record(lines, first) or first + 1
            names = [name.strip() for name in dialect.split(text_of(lines[first:end]))[0]]
            columns = [source.lookup(name) for name in names[: limits.COLUMNS + 1]]
            if not any(columns):
                continue
            missing = source.missing(columns)
            if not missing or len(names) > limits.COLUMNS:
                names = [name or f"column {place}" for place, name in enumerate(names, 1)]
                header = Header(dialect, names, source.meet_header(names, first + 1), end)
                _account_for_title(source, header, lines[:first])
                return header
            if closest is None or len(missing) < len(closest[0]):
                closest = missing, first + 1
    if closest:
        raise source.lacks(*closest)
    raise source.file.refusal(
        f"no header names the columns {', '.join(column.name for column in source.missing([]))}. "
        f"Add one, or state `columns`, `separator` or `encoding` for {source.table.name} in "
        "vouch.yml."
    )


def _account_for_title(source: Source, header: Header, lines: Sequence[bytes]) -> None:
    """Titles and export notes are skipped, but never a record that was sorted above the header."""
    typed = [place for place, c in enumerate(header.columns) if c and c.kind != "text"]
    for number, line in enumerate(lines, 1):
        fields, _ = header.dialect.split(text_of([line]))
        mostly_filled = sum(bool(field.strip()) for field in fields) > len(fields) / 2
        if mostly_filled and header.fits([line]) and any(fields[place].strip() for place in typed):
            raise source.file.refusal("a record lies above the header. Move it below.", number)
    if any(line.strip() for line in lines):
        source.note(f"the text above the header on line {len(lines) + 1} was skipped.")
