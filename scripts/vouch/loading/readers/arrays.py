"""Operations on Arrow arrays of text that leave Python only the unusual values."""

import json
from collections.abc import Callable, Mapping

import pyarrow as pa
import pyarrow.compute as pc


def matches(values: pa.Array, pattern: str) -> pa.Array:
    """Whether each whole value matches; NULL for NULL."""
    return pc.match_substring_regex(values, f"^(?:{pattern})$")


def contains(values: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(values, pattern)


def rewrite(values: pa.Array, where: pa.Array, change: Callable[[str], str | None]) -> pa.Array:
    """Apply `change` to the values that `where` picks, once for each distinct value."""
    if not where.true_count:
        return values
    where = where.fill_null(False)
    picked = values.filter(where).dictionary_encode()
    changed = pa.array(map(change, picked.dictionary.to_pylist()), pa.string())
    return pc.replace_with_mask(values, where, changed.take(picked.indices))


def blank_to_null(values: pa.Array) -> pa.Array:
    blank = pc.equal(values, "")
    return pc.if_else(blank, None, values) if blank.true_count else values


def json_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def json_objects(columns: Mapping[str, pa.Array], rows: int) -> pa.Array:
    """Each row as a JSON object of strings, without its NULLs; NULL when nothing is left."""
    if not columns:
        return pa.nulls(rows, pa.string())
    members = []
    for name, values in columns.items():
        special = contains(values, r'["\\\x00-\x1f]')
        escaped = rewrite(values, special, lambda text: json_string(text)[1:-1])
        member = pc.binary_join_element_wise(f'{json_string(name)}:"', escaped, '",', "")
        members.append(member.fill_null(""))
    body = pc.ascii_rtrim(pc.binary_join_element_wise(*members, ""), ",")
    return pc.binary_join_element_wise("{", blank_to_null(body), "}", "")
