"""`deleted` names the column that marks removals, and the stored file holds it as a boolean."""

import pyarrow.parquet as pq
import pytest
from loader_kit import HEADER, A, Scratch

FULL = "orders: {deleted: Is Deleted}"
DELTA = "orders: {deleted: is_deleted, mode: delta}"
MARKED = "is_deleted," + HEADER


def stored_marks(scratch):
    return pq.read_table(scratch.zone.path / "000001/orders.parquet")["_is_deleted"].to_pylist()


def test_every_spelling_of_a_mark_is_read(tmp_path):
    scratch = Scratch(tmp_path)
    marks = ["TRUE", "t", "Yes", "1", "false", "F", "NO", "0", ""]

    report = scratch.load(
        {"vouch.yml": FULL, "orders.csv": MARKED + "".join(f"{mark},{A}" for mark in marks)}
    )

    assert stored_marks(scratch) == [True] * 4 + [False] * 5
    assert report.notes == ()


def test_a_defective_record_deletes_nothing(tmp_path):
    scratch = Scratch(tmp_path)

    scratch.load({"vouch.yml": FULL, "orders.csv": f"{MARKED}1,x,{A}maybe,x,{A}"})

    assert stored_marks(scratch) == [False, False]


@pytest.mark.parametrize(
    "files",
    [
        {"orders.csv": MARKED + "true,A,,,\n"},
        {"orders.csv": "id,is_deleted\nA,true\n"},
        {"orders.jsonl": '{"id": "A", "is_deleted": true}'},
    ],
)
def test_a_removal_in_a_delta_needs_only_its_key(tmp_path, files):
    scratch = Scratch(tmp_path)

    scratch.load({"vouch.yml": DELTA, **files})

    assert stored_marks(scratch) == [True]


@pytest.mark.parametrize(
    ("settings", "text", "message"),
    [
        (FULL, f"{MARKED}no,{A}maybe,{A}", "line 3: 'maybe' in Is Deleted"),
        (FULL, HEADER + A, "missing column Is Deleted, which vouch.yml names as `deleted`"),
        (FULL, "id,is_deleted\nA,true\n", "missing columns city, amount, sold_at"),
        (DELTA, "id,is_deleted\nA,true\nB,false\n", "missing columns city, amount, sold_at"),
        ("orders: {mode: merge}", HEADER + A, "`mode` is full or delta"),
    ],
)
def test_what_cannot_be_read_is_refused(tmp_path, settings, text, message):
    assert message in Scratch(tmp_path).refusal({"vouch.yml": settings, "orders.csv": text})
