"""Kills, a full disk and rival commands. After each, the warehouse is whole and can go on."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from support import BIN, DEMO_TIME, DYING, build, fingerprints, query, vouch, write_rows
from vouch.quality import waivers

DYING_BEFORE_MOVING = """
import os, signal, sys
from vouch.cli.main import main

name, move = sys.argv.pop(1), os.replace
os.replace = lambda old, new: os.kill(os.getpid(), signal.SIGKILL) if new.name == name else move(old, new)
main()
"""
LATER = "2026-09-21T09:00:00Z"


def deliver(folder, *amounts):
    rows = [
        {
            "opportunity_id": n,
            "stage": "Closed Won",
            "close_date": f"2026-{month:02}-01",
            "amount": amount,
        }
        for n, (month, amount) in enumerate(amounts)
    ]
    write_rows(folder / "opportunities.csv", rows)
    return folder


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A warehouse with a delivery, two runs and a waiver; the next delivery; and its right result."""
    folder = tmp_path_factory.mktemp("faults")
    warehouse = folder / "warehouse"
    build(warehouse, "--data", deliver(folder / "first", (1, 100), (2, 200)), exits=3)
    vouch(
        "waive", "closed_won_monthly_swing", "--by", "a", "--reason", "b", "--warehouse", warehouse
    )
    build(warehouse)
    undisturbed = shutil.copytree(warehouse, folder / "undisturbed")
    build(
        undisturbed, "--data", deliver(folder / "next", (1, 100), (2, 200), (3, 210)), as_of=LATER
    )
    return folder


@pytest.fixture
def warehouse(base, tmp_path):
    return shutil.copytree(base / "warehouse", tmp_path / "warehouse")


def next_build(base, warehouse):
    return ["build", "--warehouse", warehouse, "--data", base / "next", "--as-of", LATER]


def passed_runs(database):
    return set(query(database, "select run_id from quality.runs where verdict = 'passed'"))


def assert_whole(base, warehouse):
    old, new = (
        fingerprints(base / name / "published.duckdb") for name in ("warehouse", "undisturbed")
    )
    first_runs = "from quality.runs where run_number <= 2"
    assert fingerprints(warehouse / "published.duckdb") in (old, new)
    assert query(warehouse / "history.duckdb", first_runs) == query(
        base / "warehouse/history.duckdb", first_runs
    )
    assert passed_runs(warehouse / "history.duckdb") <= passed_runs(warehouse / "published.duckdb")
    assert len(waivers.read(warehouse / "waivers.csv")) == 1
    assert (warehouse / "report.html").read_text().endswith("</html>")
    assert not list(warehouse.glob("*.wal"))


def assert_recovers(base, warehouse):
    assert_whole(base, warehouse)
    published = passed_runs(warehouse / "published.duckdb")
    assert vouch(*next_build(base, warehouse)).returncode == 0
    in_history = passed_runs(warehouse / "history.duckdb")
    assert published < in_history
    assert len(in_history - published) == 1
    for table in ("marts.fct_closed_won", "quality.ledger"):
        assert query(warehouse / "published.duckdb", f"from {table} order by all") == query(
            base / "undisturbed/published.duckdb", f"from {table} order by all"
        )


def test_kill_9_during_load_build_and_publish(base, tmp_path):
    """KILL_STRIDE=1 in the environment tries every point."""
    stride, point, states = int(os.environ.get("KILL_STRIDE", "5")), 1, set()
    while True:
        warehouse = shutil.copytree(base / "warehouse", tmp_path / str(point))
        command = [sys.executable, "-c", DYING, str(point), *next_build(base, warehouse)]
        code = subprocess.run(command, capture_output=True, check=False).returncode
        if code == 0:
            break
        assert code == -signal.SIGKILL
        assert_whole(base, warehouse)
        state = (
            len(list(warehouse.glob("raw/0*"))),
            len(query(warehouse / "published.duckdb", "from quality.runs")),
        )
        if state not in states or stride == 1:
            assert_recovers(base, warehouse)
        states.add(state)
        point += stride

    # Before the load was committed, after it, and after the publication.
    assert states == {(1, 2), (2, 2), (2, 3)}


@pytest.mark.parametrize("name", ["published.duckdb", "work.duckdb", "history.duckdb"])
def test_history_says_what_was_published_after_a_kill_between_renames(base, warehouse, name):
    command = [sys.executable, "-c", DYING_BEFORE_MOVING, name, *next_build(base, warehouse)]

    assert subprocess.run(command, capture_output=True, check=False).returncode == -signal.SIGKILL

    assert_recovers(base, warehouse)


def test_a_second_build_is_refused_and_ctrl_c_ends_the_first(base, warehouse):
    with subprocess.Popen(
        [BIN / "vouch", *next_build(base, warehouse)], stderr=subprocess.PIPE, text=True
    ) as first:
        next(line for line in first.stderr if "models and checks" in line)
        first.send_signal(signal.SIGSTOP)
        second = vouch(*next_build(base, warehouse))
        meanwhile = vouch("status", "--warehouse", warehouse)
        first.send_signal(signal.SIGINT)
        first.send_signal(signal.SIGCONT)
        last_words = first.stderr.read()

    assert "A build is running" in meanwhile.stdout
    assert second.returncode == 2
    assert "Another vouch command is running" in second.stderr
    assert first.returncode == 130
    assert "Traceback" not in last_words
    assert_recovers(base, warehouse)


def test_a_full_disk(base, tmp_path):
    def mount(*arguments):
        return subprocess.run(
            ["mount", *arguments, tmp_path], capture_output=True, check=False
        ).returncode

    if not shutil.which("mount") or mount("-t", "tmpfs", "none"):
        pytest.skip("mounting a small file system needs root")
    try:
        warehouse = shutil.copytree(base / "warehouse", tmp_path / "warehouse")
        for free_kb in (0, 1_500, 7_000):
            mount("-o", f"remount,size={shutil.disk_usage(tmp_path).used + free_kb * 1024}")
            done = vouch(*next_build(base, warehouse))
            assert done.returncode == 2, free_kb
            assert "space" in done.stderr
            assert "Traceback" not in done.stderr
            assert_whole(base, warehouse)
        mount("-o", "remount,size=500m")
        assert_recovers(base, warehouse)
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.parametrize(
    "command",
    [
        ["build"],
        ["test"],
        ["prove"],
        ["report"],
        ["export", "out"],
        ["waive", "c", "--by=a", "--reason=b"],
    ],
)
def test_a_newer_format_is_refused_untouched(warehouse, command):
    (warehouse / "warehouse.json").write_text(json.dumps({"format_version": 99}))
    before = {path: path.stat().st_mtime_ns for path in warehouse.rglob("*")}

    done = vouch(*command, cwd=warehouse.parent)

    assert done.returncode == 2
    assert "format version 99" in done.stderr
    assert {path: path.stat().st_mtime_ns for path in warehouse.rglob("*")} == before


def test_raw_text_reaches_nothing_public_and_can_expire(warehouse, tmp_path):
    secret = "s3cret'); {{ 1 / 0 }} --"
    data = deliver(tmp_path / "data", (1, 100), (2, 200), (2, secret))
    with (data / "opportunities.csv").open("a") as file:
        file.write(f"{secret},{secret},,1\n{secret},Closed Won,2026-01-01,1,{secret}\n")
    (warehouse / "settings.yml").write_text("quarantine_payload_days: 2")
    records = "select reason, contains(raw_payload, 's3cret') from quarantine.records order by 1"

    done = vouch("build", "--warehouse", warehouse, "--data", data, "--as-of", DEMO_TIME)
    vouch("export", tmp_path / "export", "--warehouse", warehouse)

    assert done.returncode == 0
    assert query(warehouse / "work.duckdb", records) == [
        ("MALFORMED_RECORD", True),
        ("UNKNOWN_STAGE", True),
    ]
    exported = [
        query(warehouse / "published.duckdb", f"select t::varchar from '{path}' as t")
        for path in tmp_path.glob("export/*")
    ]
    logs = [path.read_bytes() for path in warehouse.glob(".dbt/**/*") if path.is_file()]
    assert len(exported) > 8
    assert "s3cret" not in str(
        [done.stdout, done.stderr, (warehouse / "report.html").read_text(), exported, logs]
    )

    build(warehouse, as_of="2026-09-23T08:20:00Z")
    assert query(warehouse / "work.duckdb", records) == [
        ("MALFORMED_RECORD", None),
        ("UNKNOWN_STAGE", None),
    ]
