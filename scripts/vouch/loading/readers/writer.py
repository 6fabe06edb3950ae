"""Turning the files of one table into one Parquet file of text with provenance."""

import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table
from vouch.loading.readers import arrays
from vouch.loading.readers.conventions import Speller, Survey
from vouch.loading.readers.deletions import read_marks
from vouch.loading.readers.delimited import read_delimited
from vouch.loading.readers.files import FORMATS, DataFile, Format
from vouch.loading.readers.json_text import read_json
from vouch.loading.readers.layout import PROVENANCE, ROWS_PER_DELIVERY, create_private
from vouch.loading.readers.parquet import read_parquet
from vouch.loading.readers.settings import Settings
from vouch.loading.readers.source import DELETED, Batch, Source

_READERS: dict[Format, Callable[[Source], Iterator[Batch]]] = {
    "delimited": read_delimited,
    "json": read_json,
    "parquet": read_parquet,
}
_ARROW_TYPES = {
    "bigint": pa.int64(),
    "integer": pa.int32(),
    "timestamp": pa.timestamp("us"),
    "string": pa.string(),
}
_TYPED = "typed:"
"""Starts the name under which the spool keeps a column's `Batch.numbers`."""


def write_table(
    path: Path,
    table: Table,
    files: Iterable[DataFile],
    settings: Settings,
    delivery: int,
    loaded_at: datetime,
    notes: list[str],
) -> list[int]:
    """Write the files' records to `path`, and return how many each file held."""
    schema = pa.schema(
        {column.name: pa.string() for column in table.columns}
        | {name: _ARROW_TYPES[kind] for name, kind in PROVENANCE.items()}
        | ({DELETED.name: pa.bool_()} if settings.deleted else {})
    )
    counts = []
    next_id = delivery * ROWS_PER_DELIVERY + 1
    with create_private(path) as stream, _parquet_writer(stream, schema) as parquet:
        for file in files:
            source = Source(file, table, settings)
            # A convention is known only after the last record, so the records wait on disk.
            with tempfile.TemporaryFile(dir=path.parent) as spool:
                count, spellers = _survey(source, spool)
                constants = {
                    "_delivery": delivery,
                    "_file": file.name,
                    "_loaded_at": loaded_at,
                    "_absent": ",".join(source.absent_names()) or None,
                }
                for columns in _respelled(spool, spellers):
                    rows = len(columns["_line"])
                    columns["_row_id"] = pa.arange(next_id, next_id + rows)
                    for name, value in constants.items():
                        columns[name] = pa.repeat(pa.scalar(value, schema.field(name).type), rows)
                    parquet.write_batch(pa.record_batch(columns, schema=schema))
                    next_id += rows
            _note_columns(source, spellers)
            counts.append(count)
            notes.extend(source.notes)

    with path.open("rb") as stored:
        written = pq.read_metadata(stored).num_rows
    if written != sum(counts):
        raise Refusal(f"{table.name}: {sum(counts)} records were read, but {written} were stored.")
    return counts


def _parquet_writer(stream: BinaryIO, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        stream,
        schema,
        compression="snappy",
        use_dictionary=["_delivery", "_file", "_loaded_at", "_absent"],
        write_statistics=["_row_id", "_delivery", "_loaded_at", "_defect"],
        store_schema=False,
    )


def _survey(source: Source, spool: BinaryIO) -> tuple[int, dict[str, Speller]]:
    """Read a file into the spool. Returns its number of records and how to respell them."""
    survey = Survey(source)
    count = sound = 0
    writer = None
    for batch in _READERS[FORMATS[source.file.extension]](source):
        if len(batch.lines):
            rows = _tidy(source, batch)
            survey.observe(rows)
            writer = writer or pa.ipc.new_stream(spool, rows.schema)
            writer.write_batch(rows)
            count += len(rows)
            sound += batch.defects.null_count
    if source.has_live_rows:
        source.require_columns()
    if count and not sound:
        source.note(f"none of its {count} records is well formed.")
    return count, survey.spellers()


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


def _respelled(spool: BinaryIO, spellers: dict[str, Speller]) -> Iterator[dict[str, pa.Array]]:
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
