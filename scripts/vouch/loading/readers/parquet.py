"""Reading Parquet, whose typed columns become exact text."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from vouch.loading.catalog import Column
from vouch.loading.readers import arrays, limits, numbers
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.source import Batch, Source


def read_parquet(source: Source) -> Iterator[Batch]:
    with _opened(source.file) as parquet:
        columns = source.meet_header(parquet.schema_arrow.names)
        first = 1
        size = 0
        for rows in parquet.iter_batches(batch_size=2**15, use_threads=False):
            size += rows.nbytes
            if size > limits.FILE_BYTES:
                raise source.file.too_large()
            yield _batch(rows, columns, first)
            first += len(rows)
        if first - 1 != parquet.metadata.num_rows:
            raise ValueError("The rows read differ from the footer's count")


def flat_columns(file: DataFile) -> list[str]:
    """The names of those that hold neither lists, structs nor bytes."""
    with _opened(file) as parquet:
        return [
            column.name
            for column in parquet.schema_arrow
            if not (pa.types.is_nested(column.type) or "binary" in str(column.type))
        ]


@contextmanager
def _opened(file: DataFile) -> Iterator[pq.ParquetFile]:
    with file.open() as stream:
        try:
            yield pq.ParquetFile(
                stream, coerce_int96_timestamp_unit="us", page_checksum_verification=True
            )
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise file.refusal(
                "the file is not Parquet, is damaged, or holds text that is not UTF-8. "
                "Export it again."
            ) from error


def _batch(rows: pa.RecordBatch, columns: Sequence[Column | None], first: int) -> Batch:
    everything, cells, typed, extra = {}, {}, {}, {}
    defects = pa.nulls(len(rows), pa.string())
    for name, values, column in zip(rows.schema.names, rows.columns, columns, strict=True):
        if pa.types.is_dictionary(values.type):
            values = values.dictionary_decode()
        text = everything[name] = _text(values, column)
        if column is None:
            extra[name] = text
        elif column.kind == "number" and _is_fraction(values.type):
            typed[column.name] = text
        else:
            cells[column.name] = text
            if pa.types.is_nested(values.type):
                defects = pc.if_else(values.is_valid(), "nested value", defects)
    return Batch(
        lines=pa.arange(first, first + len(rows)),
        records=arrays.json_objects(everything, len(rows)).fill_null("{}"),
        defects=defects,
        extra=arrays.json_objects(extra, len(rows)),
        cells=cells,
        numbers=typed,
    )


def _text(values: pa.Array, column: Column | None) -> pa.Array:
    """A float gets the shortest digits that identify it, and a zoned time keeps its offset."""
    kind = values.type
    if pa.types.is_nested(kind):
        return _map(values, lambda value: json.dumps(value, ensure_ascii=False, default=str))
    if isinstance(kind, pa.BaseExtensionType) or (not column and "binary" in str(kind)):
        return _map(values, lambda value: value.hex() if isinstance(value, bytes) else str(value))
    text = values.cast(pa.string())
    text.validate(full=True)
    if _is_fraction(kind):
        plain = arrays.contains(text, "[eE]")
        if column and column.kind == "text":
            # So long an id lost digits when it became a float. Its exponent shows that to dbt.
            plain = pc.and_not(plain, arrays.contains(text, r"e\+(?:1[6-9]|[2-9][0-9])"))
        return arrays.rewrite(text, plain, numbers.without_exponent)
    return text


def _map(values: pa.Array, spell: Callable[[object], str]) -> pa.Array:
    return pa.array([None if v is None else spell(v) for v in values.to_pylist()], pa.string())


def _is_fraction(kind: pa.DataType) -> bool:
    return bool(pa.types.is_floating(kind) or pa.types.is_decimal(kind))
