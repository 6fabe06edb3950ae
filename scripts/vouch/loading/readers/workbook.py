"""Reading one sheet of a workbook.

Each row goes to the reader of delimited text as one line, so titles, totals and repeated headers
are treated as in a CSV file. What only a workbook knows, the type of a cell, is then put back.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.readers import limits, numbers
from vouch.loading.readers.delimited import read_lines
from vouch.loading.readers.header import Header, find_header
from vouch.loading.readers.matching import sheets_named
from vouch.loading.readers.sheets import list_sheets, read_sheets
from vouch.loading.readers.source import Batch, Source

_BLOCK_ROWS = 2**13


def read_workbook(source: Source) -> Iterator[Batch]:
    rows = _choose_sheet(source)
    blocks = (
        [
            _line(source, row, number)
            for number, row in enumerate(rows[at : at + _BLOCK_ROWS], at + 1)
        ]
        for at in range(0, len(rows), _BLOCK_ROWS)
    )
    first_block = next(blocks, [])
    header = find_header(source, first_block, ",")
    # The commas are ours, so they say nothing about a number that was typed as text.
    source.separator = ""
    numeric: set[str] = set()
    for batch in read_lines(source, header, chain([first_block], blocks)):
        cells = [json.loads(rows[line - 1]) for line in batch.lines.to_pylist()]
        yield _with_types(batch, header, cells, numeric)
    if numeric:
        source.note(
            f"cells of {', '.join(sorted(numeric))} hold numbers, which have no leading zeros "
            "even where a format shows them. If zeros matter, store the column as text."
        )


def _choose_sheet(source: Source) -> list[bytes]:
    file, stated = source.file, source.settings.sheet
    listed = list_sheets(file)
    named = sheets_named(source.table, source.settings, listed)
    if stated and not named:
        raise file.refusal(f"it has no sheet {stated!r}. Its sheets are {_quoted(list(listed))}.")
    sheets = read_sheets(file, named or [name for name, visible in listed.items() if visible])
    filled = [name for name, rows in sheets.items() if rows]
    if not filled:
        raise file.empty()
    fitting = [name for name in filled if _has_header(source, sheets[name])]
    if len(filled) > 1 and len(fitting) != 1:
        problem = "each have" if fitting else "all lack some of"
        raise file.refusal(
            f"the sheets {_quoted(fitting or filled)} {problem} the columns of "
            f"{source.table.name}. State its `sheet` in vouch.yml."
        )
    chosen = (fitting or filled)[0]
    if others := [name for name in listed if name != chosen and sheets.get(name) != []]:
        source.note(
            f"{source.table.name} was read from the sheet {chosen!r}, not {_quoted(others)}."
        )
    return sheets[chosen]


def _has_header(source: Source, rows: Sequence[bytes]) -> bool:
    return any(
        not source.missing(source.lookup(_text(cell)) for cell in json.loads(row))
        for row in islice(rows, limits.LINES_ABOVE_HEADER + 1)
    )


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:20]))


def _line(source: Source, row: bytes, number: int) -> bytes:
    line = ",".join(_field(_text(cell)) for cell in json.loads(row)).encode()
    if len(line) > limits.RECORD_BYTES:
        raise source.file.too_long(number)
    return line


def _field(text: str) -> str:
    needs_quotes = '"' in text or "," in text or "\n" in text or "\r" in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return str(cell[0])
    if isinstance(cell, bool):
        return str(cell).upper()
    # A spreadsheet keeps 15 digits. A longer id stays in scientific notation, which dbt rejects.
    text = f"{cell:z.15G}"
    return text if "E+" in text else numbers.without_exponent(text)


def _with_types(
    batch: Batch, header: Header, rows: Sequence[Sequence[object]], numeric: set[str]
) -> Batch:
    """Adds to `numeric` the columns of text that hold numbers."""
    cells, typed, defects = dict(batch.cells), {}, batch.defects
    for place, column in enumerate(header.columns):
        if not column:
            continue
        kinds = [type(row[place]) for row in rows]
        is_number = pa.array([kind in (int, float) for kind in kinds], pa.bool_())
        if column.kind == "number":
            texts = cells[column.name]
            typed[column.name] = pc.if_else(is_number, texts, None)
            cells[column.name] = pc.if_else(is_number, None, texts)
        elif column.kind == "text":
            # Among numbers and dates an error is unreadable. Here it would pass for text.
            is_error = pa.array([kind is list for kind in kinds], pa.bool_())
            defects = pc.if_else(is_error, "error cell", defects)
            if is_number.true_count and not column.name.startswith("_"):
                numeric.add(column.name)
    return replace(batch, cells=cells, numbers=typed, defects=defects)
