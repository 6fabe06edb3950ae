"""JSON and Parquet, whose values have types of their own."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from loader_kit import Scratch

from vouch.loading.readers import files, limits

FIRST = '{"id": 7, "Price": 12345678901234567890.10, "more": {"a": [1.10, null]}}'
SECOND = '{"id": " 007 ", "price": 1.5e-3, "freight": null}'


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("order_items.json", f"[{FIRST},{SECOND}]", [1, 2]),
        ("order_items.json", f"\ufeff\r\n[\r\n {FIRST},\r\n {SECOND},\r\n]\r\n", [1, 2]),
        ("order_items.json", f"{FIRST}\n{SECOND}", [1, 2]),
        ("order_items.jsonl", f"\n{FIRST}\r\n \n{SECOND}\r\n", [2, 4]),
    ],
)
def test_json_keeps_its_digits_and_its_text(tmp_path, name, text, lines):
    scratch = Scratch(tmp_path)
    scratch.load({name: text})
    assert scratch.rows("id, price, _extra, _record, _line, _absent", "order_items") == [
        ("7", "12345678901234567890.10", '{"more":{"a":[1.10,null]}}', FIRST, lines[0], None),
        ("007", "0.0015", None, SECOND, lines[1], None),
    ]


def test_an_array_on_one_line_may_be_longer_than_a_record(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_SIZE", 7)
    monkeypatch.setattr(limits, "RECORD_BYTES", 40)
    scratch = Scratch(tmp_path)
    scratch.load({"order_items.json": json.dumps([{"id": "é", "price": n} for n in range(50)])})
    assert scratch.rows("id, price", "order_items") == [("é", str(n)) for n in range(50)]


def test_a_convention_applies_to_json_strings_and_never_to_json_numbers(tmp_path):
    records = [{"id": "A", "price": price} for price in (1.234, "1.234", "8,25", "9,25")]
    scratch = Scratch(tmp_path)
    scratch.load({"order_items.json": json.dumps(records)})
    assert scratch.rows("price", "order_items") == ["1.234", "1234", "8.25", "9.25"]


@pytest.mark.parametrize(
    ("line", "defect"),
    [
        ('{"id": "X", "price": ', "not JSON"),
        (r'{"id": "\ud83d", "price": 1}', "not JSON"),
        ("[1, 2]", "not a JSON object"),
        ("null", "not a JSON object"),
        ('{"id": "X", "price": 1, "PRICE": 2}', "repeated key"),
        ('{"id": "X", "price": {"value": 1}}', "nested value"),
        (r'{"id": "\ud83d\ude00", "price": NaN}', None),
    ],
)
def test_an_odd_json_line_spares_its_neighbours(tmp_path, line, defect):
    scratch = Scratch(tmp_path)
    scratch.load({"order_items.jsonl": f"{FIRST}\n{line}\n{SECOND}\n"})
    expected = [(FIRST, None), (line, defect), (SECOND, None)]
    assert scratch.rows("_record, _defect", "order_items") == expected


def nested(depth):
    return '{"id": 1, "price": 1, "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def test_json_at_the_depth_limit_and_an_empty_array_load(tmp_path):
    report = Scratch(tmp_path).load({"orders.json": "[ ]", "order_items.json": nested(64)})
    assert [file.rows for file in report.delivery.files] == [0, 1]


REFUSED = {
    "blank": (" \n", "empty"),
    "cut in a record": (f"[\n{FIRST},\n{SECOND[:20]}", "line 3: the JSON array is cut short"),
    "cut after a record": (f"[{FIRST},", "cut short"),
    "two arrays": (f"[{FIRST}]\n[{SECOND}]", "line 2"),
    "wrapped": (f'{{"data": [{FIRST}]}}', "missing columns id, price"),
    "fenced": (f"```\n[{FIRST}]\n```", "no text around it"),
    "key in no record": ('{"id": 1}', "missing column price"),
    "deep": (nested(65), "64 levels"),
    "very deep line": (nested(100_000), "64 levels"),
    "very deep array": ("[" * 100_000, "64 levels"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=list(REFUSED))
def test_bad_json_is_refused(tmp_path, text, message):
    assert message in Scratch(tmp_path).refusal({"order_items.json": text})


def parquet(**columns):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue().to_pybytes()


LATE = datetime(2026, 9, 4, 1, 30, tzinfo=UTC)
ZONED = pa.array([LATE], pa.timestamp("ns", "America/Sao_Paulo"))


@pytest.mark.parametrize(
    ("column", "values", "expected"),
    [
        ("id", pa.array([2**63 - 1]), "9223372036854775807"),
        ("id", pa.array([12345678901234.0]), "12345678901234"),
        ("id", pa.array([" 007"]).dictionary_encode(), "007"),
        ("id", pa.array(["é".encode()]), "é"),
        ("id", pa.array([bytes(16)], pa.uuid()), "00000000-0000-0000-0000-000000000000"),
        ("amount", pa.array([Decimal("1.200")]), "1.200"),
        ("amount", pa.array([Decimal("0E-10")], pa.decimal128(38, 10)), "0.0000000000"),
        ("amount", pa.array([19.9], pa.float32()), "19.9"),
        ("amount", pa.array([1e-7]), "0.0000001"),
        ("amount", pa.array([float("nan")]), "nan"),
        ("amount", pa.array(["1.200"]), "1200"),
        ("amount", pa.nulls(1), None),
        ("sold_at", ZONED, "2026-09-04 01:30:00"),
        ("sold_at", pa.array([LATE.replace(tzinfo=None)]), "2026-09-03 16:30:00"),
        ("sold_at", pa.array([date(2026, 9, 4)]), "2026-09-03 15:00:00"),
    ],
)
def test_a_typed_parquet_value_becomes_exact_text(tmp_path, column, values, expected):
    content = parquet(
        **dict.fromkeys(["id", "city", "amount", "sold_at"], ("",)) | {column: values}
    )
    scratch = Scratch(tmp_path)
    settings = "orders: {decimal: ',', timezone: Asia/Tokyo}"
    scratch.load({"orders.parquet": content, "vouch.yml": settings})
    assert scratch.rows(column) == [expected]


def test_a_parquet_record_keeps_its_day_and_its_other_columns(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"events.parquet": parquet(ID=['a"b'], day=ZONED, tags=[[1]], blob=[b"\xff"])})
    [(day, line, extra, record)] = scratch.rows("day, _line, _extra, _record", "events")
    assert (day, line, json.loads(extra)) == ("2026-09-03", 1, {"tags": "[1]", "blob": "ff"})
    assert json.loads(record)["ID"] == 'a"b'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,price\n", "not Parquet"),
        (parquet(id=["A"], price=[1])[:-9], "damaged"),
        (parquet(id=[b"\xff"], price=[1]), "UTF-8"),
        (parquet(id=["A"]), "missing column price"),
        (parquet(id=["A"], price=[1], Price=[2]), "repeats the column"),
    ],
    ids=["text", "truncated", "bytes", "missing column", "column twice"],
)
def test_bad_parquet_is_refused(tmp_path, content, message):
    assert message in Scratch(tmp_path).refusal({"order_items.parquet": content})
