"""Lost files are noticed, a backup restores the warehouse, and its files are private."""

import os
import re
import shutil
import stat
import subprocess
import sys

import pytest

from support import (
    DEMO_TIME,
    ROOT,
    build,
    demo_delivery,
    fingerprints,
    one,
    query,
    read_rows,
    status,
    vouch,
    withdraw,
    write_rows,
)

LATER = "2026-09-24T08:20:00Z"
BACKUP = re.search(r"tar .* -C warehouse (.*)", (ROOT / "docs/operating.md").read_text())[1].split()


@pytest.fixture(scope="module")
def held(once):
    """A publication, a waived one whose quarantined text has expired, and a delivery that is held."""

    def fill(folder):
        warehouse, data = folder / "warehouse", demo_delivery("crm", folder / "data")
        rows = read_rows(data / "opportunities.csv")
        build(warehouse, "--data", data)
        (warehouse / "settings.yml").write_text("quarantine_payload_days: 0")
        write_rows(data / "opportunities.csv", [row | {"type": "Renewal"} for row in rows])
        build(warehouse, "--data", data, exits=3)
        vouch("waive", "--all", "--by=a", "--reason=b", "--warehouse", warehouse)
        build(warehouse)
        write_rows(data / "opportunities.csv", rows)
        build(warehouse, "--data", data, exits=3)

    return once("held", fill) / "warehouse"


@pytest.fixture
def warehouse(held, tmp_path):
    return shutil.copytree(held, tmp_path / "warehouse", symlinks=True)


@pytest.mark.parametrize(
    ("name", "way_back"),
    [
        ("history.duckdb", "--new-history"),
        ("raw/000002", "vouch withdraw 2"),
        ("raw/000003", "vouch withdraw 3"),
        ("raw/000003/delivery.json", "vouch withdraw 3"),
        ("waivers.csv", "create it empty"),
    ],
)
def test_a_lost_file_is_refused_with_the_way_back(warehouse, name, way_back):
    (shutil.rmtree if (warehouse / name).is_dir() else os.unlink)(warehouse / name)

    for command in ("build", "status"):
        done = vouch(command, "--warehouse", warehouse, "--as-of", DEMO_TIME)

        assert done.returncode == 2
        assert f"{warehouse / name} is missing" in done.stdout + done.stderr
        assert way_back in done.stdout + done.stderr


def test_the_ways_back_work_and_a_new_history_forgets_no_pause(warehouse):
    (warehouse / "history.duckdb").unlink()
    build(warehouse, "--new-history", exits=3)

    shutil.rmtree(warehouse / "raw/000003")
    withdraw(warehouse, 3)
    build(warehouse)


def test_the_documented_backup_restores_the_same_warehouse(held, tmp_path):
    restored = tmp_path / "restored"
    restored.mkdir()
    for name in (name for name in BACKUP if (held / name).exists() and name != "settings.yml"):
        (shutil.copytree if (held / name).is_dir() else shutil.copy)(held / name, restored / name)

    build(restored, exits=3)

    assert fingerprints(restored / "published.duckdb") == fingerprints(held / "published.duckdb")
    for table in ("runs", "results", "totals", "waivers"):
        sql = f"from quality.{table} order by all"
        assert query(restored / "published.duckdb", sql) == query(held / "published.duckdb", sql)
    assert status(restored)["deliveries"] == status(held)["deliveries"]
    assert query(
        restored / "work.duckdb", "select distinct raw_payload from quarantine.records"
    ) == [(None,)]


def test_a_clock_far_ahead_is_refused_and_a_nearer_one_is_not_for_ever(warehouse):
    far = vouch("build", "--warehouse", warehouse, "--as-of", "2262-09-21")
    assert (far.returncode, "Check the year" in far.stderr) == (2, True)
    next_year = one(None, "select current_date + 400")[0]

    build(warehouse, as_of=next_year, exits=1)

    build(warehouse, as_of=LATER, exits=3)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_files_are_private_until_the_owner_opens_them(warehouse, tmp_path):
    export = tmp_path / "export"
    vouch("export", export, "--warehouse", warehouse)
    everything = [*warehouse.rglob("*"), export, *export.iterdir()]
    assert [path.name for path in everything if mode(path) & 0o066] == ["settings.yml"]
    opened = [warehouse / "published.duckdb", warehouse / "report.html", export / "ledger.parquet"]
    group = 12345 if os.geteuid() == 0 else os.getgroups()[-1]
    for path in opened:
        path.chmod(0o640)
        os.chown(path, -1, group)

    withdraw(warehouse, 3)
    build(warehouse)
    vouch("export", export, "--warehouse", warehouse)

    assert {(mode(path), path.stat().st_gid) for path in opened} == {(0o640, group)}


DYING_ANALYST = """
import os, sys, duckdb
connection = duckdb.connect(sys.argv[1])
print("open", flush=True)
input()
try:
    connection.execute("create table notes as select 1")
finally:
    os._exit(1)
"""


def test_an_analyst_who_writes_to_an_old_publication_and_dies_harms_no_one(warehouse):
    command = [sys.executable, "-c", DYING_ANALYST, warehouse / "published.duckdb"]
    withdraw(warehouse, 3)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as analyst:
        assert analyst.stdout.readline() == "open\n"
        build(warehouse)
        analyst.communicate("\n")

    assert one(warehouse / "published.duckdb", "select count(*) from marts.fct_closed_won") == (
        "60",
    )


def test_the_work_file_of_a_first_build_is_one_that_duckdb_1_5_opens(published_olist):
    version = "select tags['storage_version'] from duckdb_databases() where path is not null"

    assert one(published_olist / "warehouse/work.duckdb", version) == ("v1.5.0+",)
