"""One file of any format as records of respelled text."""

import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from vouch.core.errors import Refusal
from vouch.loading.readers import arrays, money
from vouch.loading.readers.conventions import Speller, Survey
from vouch.loading.readers.deletions import read_marks
from vouch.loading.readers.delimited import read_delimited
from vouch.loading.readers.files import FORMATS, Format
from vouch.loading.readers.json_text import read_json
from vouch.loading.readers.parquet import read_parquet
from vouch.loading.readers.source import DELETED, Batch, Source
from vouch.loading.readers.workbook import read_workbook

_READERS: dict[Format, Callable[[Source], Iterator[Batch]]] = {
    "delimited": read_delimited,
    "json": read_json,
    "parquet": read_parquet,
    "workbook": read_workbook,
}
_TYPED = "typed:"
"""Starts the name under which the spool keeps a column's `Batch.numbers`."""


def read_records(source: Source, spool_folder: Path | None) -> Iterator[dict[str, pa.Array]]:
    """Batches of the declared columns, with `_line`, `_record`, `_defect` and `_extra`."""
    # A convention is known only after the last record, so the records wait on disk.
    with tempfile.TemporaryFile(dir=spool_folder) as spool:
        spellers = _survey(source, spool)
        for columns in _respelled(spool, spellers):
            for name in (column.name for column in source.columns if column.currency):
                noisy = arrays.matches(columns[name], money.NOISY)
                columns[name] = arrays.rewrite(columns[name], noisy, money.without_noise)
            yield columns
    _note_columns(source, spellers)


def has_columns(source: Source) -> bool:
    """Whether the file can be read as this table."""
    try:
        batches = _READERS[FORMATS[source.file.extension]](source)
        # JSON has no header, so any record may bring the last column.
        for _ in batches if source.file.format == "json" else islice(batches, 1):
            pass
    except Refusal:
        return False
    return True


def _survey(source: Source, spool: IO[bytes]) -> dict[str, Speller]:
    """Read a file into the spool. Returns how to respell its records."""
    survey = Survey(source)
    sound = 0
    writer = None
    for batch in _READERS[FORMATS[source.file.extension]](source):
        if len(batch.lines):
            rows = _tidy(source, batch)
            survey.observe(rows)
            writer = writer or pa.ipc.new_stream(spool, rows.schema)
            writer.write_batch(rows)
            source.count += len(rows)
            sound += batch.defects.null_count
    if source.has_live_rows:
        source.require_columns()
    if source.count and not sound:
        source.note(f"none of its {source.count} records is well formed.")
    source.currency = survey.currencies.shown()
    survey.currencies.note()
    return survey.spellers()


def _tidy(source: Source, batch: Batch) -> pa.RecordBatch:
    """A batch with every declared column: trimmed, composed, mapped, and NULL where empty."""
    nulls = pa.nulls(len(batch.lines), pa.string())
    columns = {
        "_line": batch.lines,
        "_record": batch.records,
        "_defect": batch.defects,
        "_extra": batch.extra,
    }
    for column in source.columns:
        read_as = source.read_as(column).name
        values = _composed(pc.utf8_trim_whitespace(batch.cells.get(read_as, nulls)))
        typed = batch.numbers.get(read_as, nulls)
        if column.kind != "number":
            values = pc.coalesce(values, typed)
        if column.unit:
            values = pc.replace_substring_regex(values, rf"(\d)\pZ?\Q{column.unit}\E$", r"\1")
        if mapping := source.settings.values.get(column.name):
            keys = pa.array(list(mapping), pa.string())
            values, typed = (
                arrays.rewrite(each, pc.is_in(each, keys), mapping.get) for each in (values, typed)
            )
        columns[column.name] = arrays.blank_to_null(values)
        if column.kind == "number":
            columns[_TYPED + column.name] = arrays.blank_to_null(typed)
    if source.settings.deleted:
        columns[DELETED.name] = read_marks(source, pa.record_batch(columns))
    return pa.record_batch(columns)


def _composed(values: pa.Array) -> pa.Array:
    """macOS stores an accent apart from its letter, and such text would not join."""
    not_ascii = pc.invert(pc.string_is_ascii(values))
    return arrays.rewrite(values, not_ascii, partial(unicodedata.normalize, "NFC"))


def _respelled(spool: IO[bytes], spellers: dict[str, Speller]) -> Iterator[dict[str, pa.Array]]:
    if not spool.tell():
        return
    spool.seek(0)
    for rows in pa.ipc.open_stream(spool):
        columns = dict(zip(rows.schema.names, rows.columns, strict=True))
        for name, speller in spellers.items():
            columns[name] = speller.respell(columns[name])
            if (typed := columns.pop(_TYPED + name, None)) is not None:
                columns[name] = pc.coalesce(columns[name], typed)
        yield columns


def _note_columns(source: Source, spellers: dict[str, Speller]) -> None:
    if extra := source.extra_names():
        listed = ", ".join(repr(name[:60]) for name in extra[:20])
        more = f" and {len(extra) - 20} more" if len(extra) > 20 else ""
        source.note(f"undeclared columns are kept in raw only: {listed}{more}.")
    for column in source.table.columns:
        speller = spellers.get(column.name)
        if speller and speller.unreadable * 2 > speller.filled:
            source.note(
                f"{speller.unreadable} of {speller.filled} values of {column.name} are not in an "
                f"accepted spelling of a {column.kind}."
            )
