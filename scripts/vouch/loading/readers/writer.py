"""Turning the files of one table into one Parquet file of text with provenance."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.layout import PROVENANCE, ROWS_PER_DELIVERY, create_private
from vouch.loading.readers.parts import refuse_rival_parts
from vouch.loading.readers.records import read_records
from vouch.loading.readers.settings import Settings
from vouch.loading.readers.source import DELETED, Source

_ARROW_TYPES = {
    "bigint": pa.int64(),
    "integer": pa.int32(),
    "timestamp": pa.timestamp("us"),
    "string": pa.string(),
}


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
    currencies: dict[str, str] = {}
    next_id = delivery * ROWS_PER_DELIVERY + 1
    with create_private(path) as stream, _parquet_writer(stream, schema) as parquet:
        for file in files:
            source = Source(file, table, settings)
            for columns in read_records(source, path.parent):
                constants = {
                    "_delivery": delivery,
                    "_file": file.name,
                    "_loaded_at": loaded_at,
                    "_absent": ",".join(source.absent_names()) or None,
                }
                rows = len(columns["_line"])
                columns["_row_id"] = pa.arange(next_id, next_id + rows)
                for name, value in constants.items():
                    columns[name] = pa.repeat(pa.scalar(value, schema.field(name).type), rows)
                parquet.write_batch(pa.record_batch(columns, schema=schema))
                next_id += rows
            counts.append(source.count)
            if source.currency:
                currencies.setdefault(source.currency, f"{file.name} is in {source.currency}")
            notes.extend(source.notes)

    with path.open("rb") as stored:
        written = pq.read_metadata(stored).num_rows
    if written != sum(counts):
        raise Refusal(f"{table.name}: {sum(counts)} records were read, but {written} were stored.")
    if len(currencies) > 1:
        raise Refusal(
            f"{' and '.join(currencies.values())}. "
            f"State the `currency` of {table.name} in vouch.yml."
        )
    if len(counts) > 1 and table.key and not table.appended and settings.mode == "full":
        refuse_rival_parts(path, table)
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
