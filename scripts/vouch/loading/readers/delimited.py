"""Reading CSV and its relatives, so that every line is accounted for and damage stays local.

Arrow cuts the plain lines, which are nearly all of them. Python reads the others one by one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from vouch.core.naming import name_key
from vouch.loading.readers import arrays, limits
from vouch.loading.readers.dialect import text_of
from vouch.loading.readers.header import SEPARATORS, Header, find_header
from vouch.loading.readers.source import Batch, Source

TOTALS_ROW = "totals row"

_TOTAL = "(?:grand |sub[ -]?)?(?:totals?|totais|sum|soma)"
_TOTAL_LABEL = re.compile(rf"(?i)\W*{_TOTAL}\b")
_FIGURE = re.compile(r"\W*+(?:R\$)?[0-9.,'\s%$()]*+")

_ROWS = pa.schema(
    {
        "index": pa.int64(),
        "record": pa.string(),
        "defect": pa.string(),
        "fields": pa.list_(pa.string()),
    }
)


def read_delimited(source: Source) -> Iterator[Batch]:
    blocks = source.file.lines(source.settings.encoding)
    first_block = next(blocks, [])
    header = find_header(source, first_block, source.settings.separator or SEPARATORS)
    source.separator = header.dialect.separator
    yield from read_lines(source, header, chain([first_block], blocks))


def read_lines(source: Source, header: Header, blocks: Iterator[list[bytes]]) -> Iterator[Batch]:
    """The records below the header, which is in the first block."""
    reader = _Reader(source, header)
    # Short lines are padded to the header's width, so cells are what takes memory.
    step = 2**19 // len(header.names)
    for block in chain([next(blocks)[header.end :]], blocks):
        for first in range(0, len(block), step):
            yield reader.read(block[first : first + step], is_last=False)
    yield reader.read([], is_last=True)


class _Reader:
    def __init__(self, source: Source, header: Header) -> None:
        self._source = source
        self._header = header
        self._dialect = header.dialect
        self._width = len(header.names)
        self._pending: list[bytes] = []
        """Lines of a quoted field that the next block may close."""
        self._first_line = header.end + 1

        declared = (name for name, c in zip(header.names, header.columns, strict=True) if c)
        self._keys = {name_key(name) for name in (header.names[0], *declared)} - {""}
        names = "|".join(r"[\W_]*".join(key[:40]) for key in self._keys)
        self._maybe_not_data = rf"(?i)^[\W_]*(?:$|{_TOTAL}\b|{names})"

    def read(self, block: list[bytes], is_last: bool) -> Batch:
        lines = self._pending + block
        texts = pc.ascii_rtrim(pa.array(lines, pa.string()), "\r\n")
        fields = pc.split_pattern(texts, self._dialect.separator)
        plain = pc.and_not(
            pc.and_(
                arrays.matches(texts, self._dialect.plain_line),
                pc.equal(pc.list_value_length(fields), self._width),
            ),
            arrays.contains(texts, self._maybe_not_data),
        )
        unquoted = pa.ListArray.from_arrays(fields.offsets, pc.ascii_trim(fields.values, '"'))
        indices = pa.arange(0, len(lines))
        rows = pa.record_batch(
            [indices, texts, pa.nulls(len(lines), pa.string()), unquoted], schema=_ROWS
        )

        done = len(lines)
        if plain.false_count:
            starts = indices.filter(pc.invert(plain)).to_pylist()
            others, taken, done = self._read_others(lines, starts, is_last)
            untaken = pc.and_not(plain, pc.is_in(indices, pa.array(taken, pa.int64())))
            rows = rows.filter(untaken)
            rows = pa.concat_batches([rows, others]).sort_by("index")
        batch = self._batch(rows)
        self._pending = lines[done:]
        self._first_line += done
        return batch

    def _read_others(
        self, lines: list[bytes], starts: list[int], is_last: bool
    ) -> tuple[pa.RecordBatch, list[int], int]:
        """The records at `starts`, the further lines they take, and where reading stopped."""
        rows = []
        taken: list[int] = []
        done = len(lines)
        end = 0
        # A quote that opens inside the span of a stray one would run to the same bad end.
        stray_until = 0
        for start in starts:
            if start < end:
                continue
            end = start + 1
            record = text_of(lines[start:end])
            fields, stray = self._dialect.split(record)
            if stray and end >= stray_until:
                closed = self._dialect.end_of_record(lines, start)
                span = lines[start:closed]
                if not closed and not is_last and sum(map(len, span)) <= limits.RECORD_BYTES:
                    done = start
                    taken.extend(range(start, len(lines)))
                    break
                if closed and self._is_one_record(lines, start, closed):
                    end, record = closed, text_of(span)
                    fields, stray = self._dialect.split(record)
                    taken.extend(range(start + 1, end))
                else:
                    stray_until = closed or len(lines) + 1
            if filled := [text for field in fields if (text := field.strip())]:
                self._refuse_second_header(fields, start)
                defect = self._defect(fields, filled, stray)
                rows.append((start, record, defect, (fields + [""] * self._width)[: self._width]))
        others = pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_ROWS)))
        return others, taken, done

    def _is_one_record(self, lines: Sequence[bytes], start: int, end: int) -> bool:
        """Tells quoted line breaks from two stray quotes that enclose whole records."""
        span = lines[start:end]
        fields, stray = self._dialect.split(text_of(span))
        if stray:
            return False
        if len(fields) != self._width or self._header.fits(span[:1]):
            from_last_line = lines[end - 1 : self._dialect.end_of_record(lines, end - 1) or end]
            if self._header.fits(from_last_line):
                return False
        if sum(map(len, span)) > limits.RECORD_BYTES:
            raise self._source.file.too_long(self._first_line + start)
        return True

    def _refuse_second_header(self, fields: Sequence[str], index: int) -> None:
        source = self._source
        first_key = name_key(fields[0].strip() or "column 1")
        if first_key in self._keys and not source.missing(map(source.lookup, fields)):
            raise source.file.refusal(
                "the header is repeated, as when exports are joined. Remove the repeat, or deliver "
                "the exports as numbered files.",
                self._first_line + index,
            )

    def _defect(self, fields: Sequence[str], filled: Sequence[str], stray: bool) -> str | None:
        if stray:
            return "stray quote"
        if _TOTAL_LABEL.match(filled[0]) and all(map(_FIGURE.fullmatch, filled[1:])):
            return TOTALS_ROW
        if len(fields) != self._width:
            return "too many fields" if len(fields) > self._width else "too few fields"
        return None

    def _batch(self, rows: pa.RecordBatch) -> Batch:
        cells, extra = {}, {}
        for place, column in enumerate(self._header.columns):
            values = pc.list_element(rows["fields"], place)
            if column:
                cells[column.name] = values
            else:
                trimmed = pc.utf8_trim_whitespace(values)
                extra[self._header.names[place]] = arrays.blank_to_null(trimmed)
        return Batch(
            lines=pc.add(rows["index"], self._first_line),
            records=rows["record"],
            defects=rows["defect"],
            extra=arrays.json_objects(extra, len(rows)),
            cells=cells,
        )
