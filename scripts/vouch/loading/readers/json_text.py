"""Reading JSON, as one array of objects or as one object a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.readers import limits, numbers
from vouch.loading.readers.arrays import json_string
from vouch.loading.readers.files import BLOCK_SIZE
from vouch.loading.readers.json_flat import are_flat, flat_batch, separator_in
from vouch.loading.readers.source import Batch, Source


class _Number(str):
    """A number with the digits that the file gave it."""


class _Object(tuple[tuple[str, object], ...]):
    """An object's members, with any repeated key."""


_NOT_JSON = object()
_DECODER = json.JSONDecoder(
    parse_float=_Number, parse_int=_Number, parse_constant=_Number, object_pairs_hook=_Object
)
_SPACE = re.compile(r"[ \t\r\n]*")
_BETWEEN = re.compile(r"\}[ \t\r\n]*,[ \t\r\n]*\{")
_SURROGATE = re.compile("[\ud800-\udfff]")

_Record = tuple[int, str, object]
"""Its line or number, its text, and its value."""


@dataclass(frozen=True)
class _Block:
    """Records that follow each other."""

    others: list[_Record]
    lines: pa.Array
    flat: pa.Array
    """The texts of the flat objects, which are at `lines`."""
    separator: str


def read_json(source: Source) -> Iterator[Batch]:
    blocks = (block.lstrip() for block in source.file.blocks(source.settings.encoding))
    opening = next((block[:1] for block in blocks if block), None)
    if opening is None:
        raise source.file.empty()
    has_objects = has_records = False
    for block in _Array(source).blocks() if opening == b"[" else _lines(source):
        has_records |= bool(len(block.flat) or block.others)
        has_objects |= bool(len(block.flat)) or any(isinstance(r[2], _Object) for r in block.others)
        yield _in_order(source, block)
    if has_objects:
        # Exporters leave out the keys of nulls, so a column is missing only if no record has it.
        source.require_columns()
    elif has_records:
        raise source.file.refusal(
            "this is neither one JSON array of objects, with no text around it, nor one JSON "
            "object a line."
        )


def _lines(source: Source) -> Iterator[_Block]:
    first = 1
    for lines in source.file.lines(source.settings.encoding):
        texts = pc.ascii_rtrim(pa.array(lines, pa.binary()).view(pa.string()), "\r\n")
        block, others = _sorted_out(texts, first)
        for number, text in others:
            if not text.strip():
                continue
            try:
                # Joined files have a byte-order mark wherever one of them began.
                value = _decoded(text.removeprefix("\ufeff"))
            except RecursionError as error:
                raise _too_deep(source, number) from error
            block.others.append((number, text, value))
        yield block
        first += len(lines)


def _sorted_out(texts: pa.Array, first: int) -> tuple[_Block, Iterator[tuple[int, str]]]:
    """A block of the flat ones, and the others with their numbers."""
    separator = separator_in(texts[0].as_py() if len(texts) else "")
    numbered, is_flat = pa.arange(first, first + len(texts)), are_flat(texts, separator)
    others = (each.filter(pc.invert(is_flat)).to_pylist() for each in (numbered, texts))
    block = _Block([], numbered.filter(is_flat), texts.filter(is_flat), separator)
    return block, zip(*others, strict=True)


def _decoded(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError:
        return _NOT_JSON


class _Array:
    """Streams an array's elements. Past a syntax error nothing marks where the next one starts."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._blocks = source.file.blocks(source.settings.encoding)
        self._text = ""
        self._position = 0
        self._lines_before = 0
        self._count = 0

    def blocks(self) -> Iterator[_Block]:
        self._expect("[")
        while self._peek() != "]":
            yield self._many() or self._one_by_one()
        self._expect("]")
        self._expect("")

    def _many(self) -> _Block | None:
        """Cuts the text wherever one object seems to follow another. If each piece is an object
        in itself, the cuts were right."""
        between = _BETWEEN.search(self._text, self._position)
        if not between or self._text[self._position] != "{":
            return None
        end = self._text.rindex(between[0])
        pieces = pc.split_pattern(pa.array([self._text[self._position + 1 : end]]), between[0])
        texts = pc.binary_join_element_wise("{", pieces.flatten(), "}", "")
        if pc.max(pc.binary_length(texts)).as_py() > limits.RECORD_BYTES:
            return None
        block, others = _sorted_out(texts, self._count + 1)
        try:
            block.others.extend((number, text, _DECODER.decode(text)) for number, text in others)
        except (json.JSONDecodeError, RecursionError):
            return None
        self._position, self._count = end + len(between[0]) - 1, self._count + len(texts)
        return block

    def _one_by_one(self) -> _Block:
        records, size = [], 0
        while size < BLOCK_SIZE and self._peek() != "]":
            text, value = self._element()
            self._count, size = self._count + 1, size + len(text)
            records.append((self._count, text, value))
            if self._peek() != "]":
                self._expect(",")
        return _Block(records, pa.array([], pa.int64()), pa.array([], pa.string()), ",")

    def _element(self) -> tuple[str, object]:
        start = self._position
        try:
            value, end = _DECODER.raw_decode(self._text, start)
        except RecursionError as error:
            raise _too_deep(self._source, self._line(start)) from error
        except json.JSONDecodeError as error:
            raise self._broken(error.pos) from error
        if end - start > limits.RECORD_BYTES:
            raise self._source.file.too_long(self._line(start))
        self._position = end
        return self._text[start:end], value

    def _peek(self) -> str:
        """The next character that is not a space, with the longest record's length read ahead."""
        while True:
            space = _SPACE.match(self._text, self._position)
            self._position = space.end() if space else self._position
            enough = len(self._text) - self._position > limits.RECORD_BYTES
            if enough or not (block := next(self._blocks, b"")):
                return self._text[self._position : self._position + 1]
            self._lines_before = self._line(self._position) - 1
            self._text, self._position = self._text[self._position :] + block.decode(), 0

    def _expect(self, character: str) -> None:
        if self._peek() != character:
            raise self._broken(self._position)
        self._position += 1

    def _line(self, position: int) -> int:
        return self._lines_before + self._text.count("\n", 0, position) + 1

    def _broken(self, position: int) -> Exception:
        return self._source.file.refusal(
            "the JSON array is cut short or broken, or a record is longer than the limit of "
            f"{limits.RECORD_BYTES >> 20} MiB. Export it again.",
            self._line(position),
        )


def _checked(source: Source, line: int, text: str, value: object) -> object:
    """The value, unless it is too deep or escapes half of a character, which no text can hold."""
    if text.count("{") + text.count("[") > limits.JSON_DEPTH:
        level = [value]
        for _ in range(limits.JSON_DEPTH):
            level = [child for parent in level for child in _children(parent)]
        if any(isinstance(item, _Object | list) for item in level):
            raise _too_deep(source, line)
    if value is not _NOT_JSON and "\\ud" in text.lower() and _SURROGATE.search(_dump(value)):
        return _NOT_JSON
    return value


def _children(value: object) -> list[object]:
    if isinstance(value, _Object):
        return [child for _, child in value]
    return value if isinstance(value, list) else []


def _too_deep(source: Source, line: int) -> Exception:
    return source.file.refusal(
        f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels.", line
    )


def _in_order(source: Source, block: _Block) -> Batch:
    others = [(line, text, _checked(source, line, text, v)) for line, text, v in block.others]
    if not len(block.flat):
        return _batch(source, others)
    flat = flat_batch(source, block.lines, block.flat, block.separator)
    if flat is None:
        texts = block.flat.to_pylist()
        decoded = zip(block.lines.to_pylist(), texts, map(_decoded, texts), strict=True)
        flat = _batch(source, list(decoded))
    return flat.merged(_batch(source, others)) if others else flat


def _batch(source: Source, records: list[_Record]) -> Batch:
    def nulls() -> list[str | None]:
        return [None] * len(records)

    cells = {column.name: nulls() for column in source.columns}
    typed = {column.name: nulls() for column in source.table.columns if column.kind == "number"}
    defects, extras = nulls(), nulls()
    for row, (_, _, members) in enumerate(records):
        if not isinstance(members, _Object):
            defects[row] = "not JSON" if members is _NOT_JSON else "not a JSON object"
            continue
        seen, extra = set(), []
        for key, value in members:
            column = source.meet(key)
            if column is None:
                extra.append((key, value))
                continue
            name = column.name
            if name in seen:
                defects[row] = "repeated key"
            elif isinstance(value, _Number) and name in typed:
                typed[name][row] = numbers.without_exponent(value)
            elif isinstance(value, str):
                cells[name][row] = value
            elif value is not None:
                cells[name][row] = _dump(value)
                if not isinstance(value, bool):
                    defects[row] = "nested value"
            seen.add(name)
        if extra:
            extras[row] = _dump(_Object(extra))
    return Batch(
        lines=pa.array([line for line, _, _ in records], pa.int64()),
        records=pa.array([text for _, text, _ in records], pa.string()),
        defects=pa.array(defects, pa.string()),
        extra=pa.array(extras, pa.string()),
        cells={name: pa.array(values, pa.string()) for name, values in cells.items()},
        numbers={name: pa.array(values, pa.string()) for name, values in typed.items()},
    )


def _dump(value: object) -> str:
    if isinstance(value, _Object):
        return "{" + ",".join(f"{json_string(key)}:{_dump(item)}" for key, item in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_dump, value)) + "]"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)
