"""Deliveries over time, the views on them, and faults while they are stored."""

import errno
import gzip
import os
import resource
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta, timezone
from pathlib import Path

import pytest
from loader_kit import HEADER, NOW, ORDERS, A, B, Scratch, database

from vouch.core.errors import Refusal
from vouch.loading.catalog import Column
from vouch.loading.readers import writer

FIRST = {"orders.csv": HEADER + A}
SECOND = {"orders.csv": HEADER + B}


def test_a_delivery_supersedes_only_its_own_tables(tmp_path):
    scratch = Scratch(tmp_path)
    reports = [scratch.load(FIRST | {"order_items.csv": "id,price\nI,1"}), scratch.load(SECOND)]
    assert scratch.rows("id, _delivery, _is_current") == [("A", 1, False), ("B", 2, True)]
    assert scratch.rows("id, _is_current", "order_items") == [("I", True)]
    assert scratch.zone.deliveries() == [report.delivery for report in reports]


def test_current_content_is_not_loaded_again_but_earlier_content_is(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    again = scratch.load({"Orders_1.csv.gz": gzip.compress((HEADER + A).encode())})
    assert (again.delivery, again.unchanged) == (None, ("orders",))
    scratch.load(SECOND)
    scratch.load(FIRST)
    assert scratch.rows("id, _delivery", where="_is_current") == [("A", 3)]


def test_new_settings_load_the_same_bytes_again(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    zoned = FIRST | {"vouch.yml": "orders: {timezone: Asia/Tokyo}"}
    scratch.load(zoned)
    assert scratch.load(zoned).delivery is None
    assert scratch.rows("sold_at", where="_is_current") == ["2026-09-03 01:00:00"]


def test_an_appended_table_takes_each_file_once(tmp_path):
    scratch = Scratch(tmp_path)
    first = {"events_1.csv": "id,day\nA,\n"}
    scratch.load(first)
    scratch.load(first | {"events_2.csv": "id,day\nB,\n"})
    report = scratch.load(first | {"vouch.yml": "events: {timezone: Asia/Tokyo}"})
    assert scratch.rows("id, _delivery, _is_current", "events") == [("A", 1, True), ("B", 2, True)]
    assert "other settings" in report.notes[0]


def test_load_time_is_stored_in_utc(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.zone.load(scratch.folder(FIRST), NOW.astimezone(timezone(timedelta(hours=-3))))
    assert scratch.rows("_loaded_at") == [NOW.replace(tzinfo=None)]


def test_a_view_has_the_same_columns_before_and_after_a_delivery(tmp_path):
    scratch = Scratch(tmp_path)
    assert scratch.rows("*") == []
    empty = database().execute("describe raw.orders").fetchall()
    scratch.load(FIRST)
    assert scratch.rows("id") == ["A"]
    assert database().execute("describe raw.orders").fetchall() == empty


def test_a_column_that_the_catalog_gains_is_null_in_earlier_deliveries(tmp_path):
    files = {"orders.csv": "id,city,amount,sold_at,state\nA,,,,RJ\n"}
    Scratch(tmp_path).load(files)
    later = Scratch(tmp_path, [replace(ORDERS, columns=(*ORDERS.columns, Column("state")))])
    later.load(files)
    assert later.rows("state") == [None, "RJ"]


def test_current_rows_are_read_without_the_superseded_files(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    scratch.load(SECOND)
    superseded = scratch.zone.path / "000001" / "orders.parquet"
    content = superseded.read_bytes()
    superseded.write_bytes(content[:4] + bytes(100) + content[104:])
    assert scratch.rows("id", where="_is_current") == ["B"]


@pytest.mark.parametrize("name", ["id=9", "o[1]", "*?", 'it\'s "a" b', "{a,b}", "é\\x"])
def test_an_odd_folder_name_stays_a_name(tmp_path, name):
    Scratch(tmp_path / "o1").load(SECOND)
    scratch = Scratch(tmp_path / name)
    scratch.load(FIRST)
    assert scratch.rows("id") == ["A"]


def test_a_path_that_no_view_could_name_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot hold both"):
        Scratch(tmp_path / "a\\[1]")


def test_the_zone_is_private_and_holds_nothing_else(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    paths = [scratch.zone.path, *scratch.zone.path.rglob("*")]
    assert {path.name: path.stat().st_mode & 0o777 for path in paths} == {
        "raw": 0o700,
        "000001": 0o700,
        "orders.parquet": 0o600,
        "delivery.json": 0o600,
    }


@pytest.mark.parametrize("room", [0, 100, 2_000, 50_000])
def test_running_out_of_room_loses_nothing(tmp_path, room):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    folder = scratch.folder({"orders.csv": HEADER + B * 2000})
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(Refusal, match=os.strerror(errno.EFBIG)):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
        try:
            scratch.zone.load(folder, NOW)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert [path.name for path in scratch.zone.path.iterdir()] == ["000001"]
    assert scratch.zone.load(folder, NOW).delivery.files[0].rows == 2000


KILLED_LOAD = """
import os, signal, sys
from pathlib import Path
from loader_kit import NOW, Scratch
syncs = iter(range(int(sys.argv[3])))
os.fsync = lambda _: next(syncs, None) is None and os.kill(os.getpid(), signal.SIGKILL)
Scratch(Path(sys.argv[1])).zone.load(Path(sys.argv[2]), NOW)
"""


@pytest.mark.parametrize("syncs", range(5))
def test_a_killed_load_is_whole_or_absent(tmp_path, syncs):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    folder = scratch.folder(SECOND | {"order_items.csv": "id,price\nI,1"})
    command = [sys.executable, "-c", KILLED_LOAD, tmp_path, folder, str(syncs)]
    assert subprocess.run(command, cwd=Path(__file__).parent).returncode == -signal.SIGKILL

    def state():
        return scratch.rows("id"), scratch.rows("id", "order_items")

    assert state() in [(["A"], []), (["A", "B"], ["I"])]
    scratch.zone.load(folder, NOW)
    assert state() == (["A", "B"], ["I"])
    assert sorted(path.name for path in scratch.zone.path.iterdir()) == ["000001", "000002"]


def test_a_file_that_grows_while_it_is_read_is_refused(tmp_path, monkeypatch):
    write_table = writer.write_table

    def grow_then_write(*arguments):
        next(tmp_path.glob("*/orders.csv")).write_text(HEADER + A + B)
        return write_table(*arguments)

    monkeypatch.setattr(writer, "write_table", grow_then_write)
    assert "changed while it was read" in Scratch(tmp_path).refusal(FIRST)


@pytest.mark.parametrize(
    ("manifest", "message"), [('{"format": 99}', "newer version"), ("{", "damaged")]
)
def test_an_unknown_manifest_is_refused(tmp_path, manifest, message):
    scratch = Scratch(tmp_path)
    scratch.load(FIRST)
    (scratch.zone.path / "000001" / "delivery.json").write_text(manifest)
    assert message in scratch.refusal(SECOND)


def test_importing_the_zone_does_not_import_arrow():
    code = "import sys, vouch.loading.raw_zone; sys.exit('pyarrow' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
