"""Reading many flat JSON objects at once, in Arrow. Nearly every export has only those.

An object is flat if none of its values is an object or a list. One that is written in any unusual
way does not count, and is decoded by itself.
"""

import json
import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.readers import arrays, numbers
from vouch.loading.readers.source import Batch, Source

_SPACES = " \t\r\n"
_SPACE = f"[{_SPACES}]*"
# No escape of half a character, which may lack its other half.
_ESCAPE = r'\\["\\/bfnrt]|\\u(?:[0-9a-cA-CefEF][0-9a-fA-F]|[dD][0-7])[0-9a-fA-F]{2}'
_PLAIN = r'[^"\\\x00-\x1f]'
# A text that ends with a comma would look like the end of a member.
_LAST = r'[^", \\\x00-\x1f]'
_KEY = f'"(?:{_PLAIN}*{_LAST})? *"'
_TEXT = f'"(?:(?:{_PLAIN}|{_ESCAPE})*(?:{_LAST}|{_ESCAPE}))? *"'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_MEMBER = f"{_KEY}{_SPACE}:{_SPACE}(?:{_TEXT}|{_NUMBER}|true|false|null)"


def separator_in(text: str) -> str:
    """What this record has between its members. The records near it will have the same."""
    found = re.search(f',{_SPACE}(?=")', text)
    return found[0] if found else ","


def are_flat(texts: pa.Array, separator: str) -> pa.Array:
    members = f"{_MEMBER}(?:{separator}{_MEMBER})*"
    return arrays.matches(texts, rf"{_SPACE}\{{{_SPACE}{members}{_SPACE}\}}{_SPACE}")


def flat_batch(source: Source, lines: pa.Array, texts: pa.Array, separator: str) -> Batch | None:
    """None if a record has two keys for one column."""
    # Each is `key": value`, since the quote before a key goes with the separator.
    inside = pc.ascii_trim(texts, _SPACES + "{}")
    members = pc.split_pattern(_sliced(inside, 1), separator + '"')
    rows, parts = (
        pc.list_parent_indices(members),
        pc.split_pattern(members.flatten(), '"', max_splits=1),
    )
    keys = pc.list_element(parts, 0).dictionary_encode()
    values = pc.ascii_trim(pc.list_element(parts, 1), _SPACES + ":")

    columns = [source.meet(key) for key in keys.dictionary.to_pylist()]
    names = pa.array(
        [column and column.name for column in columns], pa.string()
    ).dictionary_encode()
    of_member = names.indices.take(keys.indices)
    kinds = {column.name: column.kind for column in source.table.columns}
    cells, typed = {}, {}
    for name, own in zip(names.dictionary.to_pylist(), _positions(of_member), strict=True):
        own_rows = rows.take(own)
        if pc.equal(own_rows[1:], own_rows[:-1]).true_count:
            return None
        written = values.take(own)
        if len(own) < len(texts):
            written = pc.scatter(written, own_rows, max_index=len(texts) - 1)
        cells[name] = _unquoted(written)
        if kinds.get(name) == "number":
            cells[name], typed[name] = _numbers_apart(written, cells[name])

    undeclared = of_member.is_null()
    extra = _objects(
        rows.filter(undeclared), keys.filter(undeclared), values.filter(undeclared), len(texts)
    )
    return Batch(lines, texts, pa.nulls(len(texts), pa.string()), extra, cells, typed)


def _positions(codes: pa.Array) -> Iterator[pa.Array]:
    """For the codes 0, 1 and so on, where each occurs."""
    order, start = pc.sort_indices(codes), 0
    counted = pc.value_counts(codes.drop_null())
    for _, count in sorted(zip(*(each.to_pylist() for each in counted.flatten()), strict=True)):
        yield order[start : start + count]
        start += count


def _unquoted(written: pa.Array) -> pa.Array:
    is_text, has_escape = pc.starts_with(written, '"'), pc.match_substring(written, "\\")
    others = pc.if_else(pc.equal(written, "null"), None, written)
    plain = pc.if_else(pc.and_not(is_text, has_escape), _sliced(written, 1, -1), others)
    return arrays.rewrite(plain, has_escape, json.loads)


def _numbers_apart(written: pa.Array, cells: pa.Array) -> tuple[pa.Array, pa.Array]:
    is_number = arrays.contains(written, "^[-0-9]")
    typed = pc.if_else(is_number, written, None)
    typed = arrays.rewrite(typed, arrays.contains(typed, "[eE]"), numbers.without_exponent)
    return pc.if_else(is_number, None, cells), typed


def _objects(rows: pa.Array, keys: pa.Array, values: pa.Array, count: int) -> pa.Array:
    """The members of each row as JSON without spaces or needless escapes, or NULL."""
    if not len(rows):
        return pa.nulls(count, pa.string())
    has_escape = pc.match_substring(values, "\\")
    values = arrays.rewrite(values, has_escape, lambda text: arrays.json_string(json.loads(text)))
    members = pc.binary_join_element_wise('"', keys.dictionary_decode(), '":', values, "")
    runs = pc.run_end_encode(rows)
    ends = pa.concat_arrays([pa.array([0], pa.int32()), runs.run_ends])
    joined = pc.binary_join(pa.ListArray.from_arrays(ends, members), ",")
    objects = pc.binary_join_element_wise("{", joined, "}", "")
    return pc.scatter(objects, runs.values, max_index=count - 1)


def _sliced(texts: pa.Array, start: int, stop: int | None = None) -> pa.Array:
    """By bytes, which is quicker than by characters, and safe where a quote is cut off."""
    return pc.binary_slice(texts.view(pa.binary()), start, stop or 2**31).view(pa.string())
