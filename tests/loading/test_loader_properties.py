"""Any table, in any dialect, with any damage: each record comes out exactly once."""

import json
import re
import unicodedata
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from loader_kit import Scratch

from vouch.loading.catalog import Column, Table
from vouch.loading.readers import files

seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)

VALUES = {
    "text": st.text(",;\t|\"' \n\r#\\aé\u0301\u2028漢0", max_size=6),
    "number": st.decimals(-(10**7), 10**7, places=2),
    "timestamp": st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)).map(  # noqa: DTZ001
        lambda moment: moment.replace(microsecond=0)
    ),
}
NUMBER_STYLES = [
    "{:f}".format,
    "{:,f}".format,
    lambda number: f"{number:,f}".translate(str.maketrans(",.", ".,")),
]
TIME_STYLES = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %H:%M:%S"]
DAMAGE = [None, None, "too many fields", "too few fields", "stray quote", "totals row"]


@st.composite
def tables(draw):
    """A table and its rows. The first value, a key, and the last, a time, are never empty."""
    kinds = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=4))
    middle = (Column(f"field_{place}", kind) for place, kind in enumerate(kinds))
    table = Table("any", "things", (Column("key"), *middle, Column("made", "timestamp")))
    row = st.tuples(*(st.none() | VALUES[kind] for kind in kinds), VALUES["timestamp"])
    return table, [(f"K{n}", *values) for n, values in enumerate(draw(st.lists(row, max_size=8)))]


def canonical(value):
    return None if value is None else unicodedata.normalize("NFC", str(value).strip()) or None


def load(table, delivery, block_size, columns):
    with TemporaryDirectory() as root, patch.object(files, "BLOCK_SIZE", block_size):
        scratch = Scratch(Path(root), [table])
        scratch.load(delivery)
        names = ", ".join(column.name for column in table.columns)
        return scratch.rows(f"{columns}, if(_defect is null, [{names}], null)", "things")


@seeded
@given(tables(), st.data())
def test_each_delimited_record_comes_out_once(table_and_rows, data):
    table, rows = table_and_rows

    def pick(*options):
        return data.draw(st.sampled_from(options))

    separator, quote_all = pick(*",;\t|"), pick(False, True)
    number_style, time_style = pick(*NUMBER_STYLES), pick(*TIME_STYLES)

    def field(value):
        text = value or ""
        if isinstance(value, datetime):
            text = value.strftime(time_style)
        elif not isinstance(value, str | None):
            text = number_style(value)
        quoted = quote_all or re.search(f'["\r\n{separator}]', text)
        return '"' + text.replace('"', '""') + '"' if quoted else text

    text = pick("", "\ufeff") + pick("", "Export of things\n\n")
    text += separator.join(field(column.name.upper()) for column in table.columns) + "\n"
    expected = []
    for row in rows:
        fields, damage = [field(value) for value in row], pick(*DAMAGE)
        if damage == "too many fields":
            fields.append("oops")
        elif damage == "too few fields":
            fields.pop()
        elif damage == "stray quote":
            fields = ['"' + row[0], *["1"] * (len(row) - 1)]
        elif damage == "totals row":
            fields = ["Total", "12.5", *[""] * (len(row) - 2)]
        record = separator.join(fields)
        line = len(text.encode().splitlines()) + 1
        expected.append((line, record, damage, None if damage else list(map(canonical, row))))
        text += record + pick("\n", "\r\n", "\r", "\n\n", f"\n{separator}\n")

    stated = "MM/DD/YYYY" if time_style.startswith("%m") else "DD/MM/YYYY"
    delivery = {"things.csv": text, "vouch.yml": f"things: {{date_format: {stated}}}"}
    assert load(table, delivery, pick(30, 2**20), "_line, _record, _defect") == expected


@seeded
@given(tables(), st.booleans(), st.booleans(), st.sets(st.integers(1, 8)))
def test_each_json_record_comes_out_once(table_and_rows, as_array, escaped, cut):
    table, rows = table_and_rows
    names = [column.name for column in table.columns]
    expected = []
    for number, row in enumerate(rows):
        record = json.dumps(dict(zip(names, row, strict=True)), default=str, ensure_ascii=escaped)
        if number in cut and not as_array:
            expected.append((number + 1, record[:-3], "not JSON", None))
        else:
            expected.append((number + 1, record, None, list(map(canonical, row))))
    records = [record for _, record, _, _ in expected]
    text = f"[{','.join(records)}]" if as_array or not rows else "\n".join(records)
    assert load(table, {"things.json": text}, 30, "_line, _record, _defect") == expected
