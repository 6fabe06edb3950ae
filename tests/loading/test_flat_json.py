"""Flat objects are read in bulk, and give what they would give one by one."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loader_kit import Scratch

from vouch.core.errors import Refusal
from vouch.loading.readers import json_flat, json_text

KEYS = ["id", "city", "town", "amount", "sold_at", "note", "a, ", "", 'q"', "é", "{", ":"]
TEXTS = st.lists(
    st.sampled_from(["a", "1", ",", " ", '"', "\\", ":", "},{", "}", "é", "😀", "\n", "null"]),
    max_size=4,
).map("".join)
VALUES = st.one_of(
    TEXTS.map(json.dumps),
    TEXTS.map(lambda text: json.dumps(text, ensure_ascii=False)),
    st.sampled_from(["null", "true", "false", "0", "-1.10", "1e3", "12345678901234567890.50"]),
    st.sampled_from(['"\\ud800"', '"\\/"', "NaN", "[1]", '[{"a":1},{"a":2}]', '{"a":1}']),
)
RECORDS = st.lists(st.lists(st.tuples(st.sampled_from(KEYS), VALUES), max_size=5), max_size=6)
WHOLE = [("id", '"A"'), ("city", '"Rio"'), ("amount", "1.5"), ("sold_at", "null")]
LAYOUTS = [("", ",", ":"), ("", ", ", ": "), (" ", " , ", " : "), ("\n  ", ",\n  ", ": ")]


def written(record, layout):
    margin, comma, colon = layout
    members = (json.dumps(key, ensure_ascii=False) + colon + value for key, value in record)
    return "{" + margin + comma.join(members) + margin + "}"


def loaded(name, text):
    with TemporaryDirectory() as root:
        scratch = Scratch(Path(root))
        try:
            scratch.load({name: text})
        except Refusal as refusal:
            return str(refusal)
        return scratch.rows("*")


def none_flat(texts, _separator):
    return pa.array([False] * len(texts), pa.bool_())


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(RECORDS, st.sampled_from(LAYOUTS), st.booleans())
def test_bulk_and_one_by_one_agree(records, layout, is_array):
    texts = [written(record, layout) for record in [WHOLE, *records, WHOLE]]
    file = (
        ("orders.json", f"[{','.join(texts)}]") if is_array else ("orders.jsonl", "\n".join(texts))
    )

    in_bulk = loaded(*file)

    with (
        patch.object(json_text, "are_flat", none_flat),
        patch.object(json_text._Array, "_many", lambda _: None),
    ):
        assert in_bulk == loaded(*file)


@pytest.mark.parametrize("layout", [LAYOUTS[0], LAYOUTS[1], LAYOUTS[3]])
def test_what_exporters_write_is_flat(layout):
    text = written([*WHOLE, ("note", '"S\\u00e3o Paulo, \\"SP\\""')], layout)

    assert json_flat.are_flat(pa.array([text]), json_flat.separator_in(text)).to_pylist() == [True]
