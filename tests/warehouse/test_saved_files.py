"""From files as people save them to the marts. tests/harness/loading has each form by itself."""

import csv
import gzip
import json
import re
import subprocess
from datetime import datetime, timedelta

import pytest

from support import (
    BIN,
    DEMO_TIME,
    ROOT,
    SHARED,
    build,
    fingerprints,
    needs_shared,
    one,
    query,
    read_rows,
    vouch,
)
from vouch.loading.catalog import read_tables

KINDS = {table.name: {c.name: c.kind for c in table.columns} for table in read_tables(ROOT)}


def as_a_brazilian_spreadsheet(table, rows, folder):
    def respell(kind, value):
        if kind == "number" and re.fullmatch(r"[-\d.]+", value):
            whole, _, cents = value.partition(".")
            grouped = re.sub(r"(?<=\d)(?=(\d{3})+$)", ".", whole)
            return f"{grouped},{cents or '0'}"
        if kind in ("date", "timestamp") and value:
            moment = datetime.fromisoformat(value)
            return f"{moment:%d/%m/%Y %H:%M:%S}" if kind == "timestamp" else f"{moment:%d/%m/%Y}"
        return f" {value} " if value else value

    names = list(reversed(KINDS[table]))
    with (folder / f"{table.upper()}.CSV").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerows(
            [["Exportação"], [], [name.replace("_", " ").title() for name in names] + ["Nota"]]
        )
        for row in rows:
            writer.writerow(
                [respell(KINDS[table][name], row[name]) for name in names] + ['a "b";\nc']
            )
        writer.writerow([""] * len(names))


def as_json_in_two_parts(table, rows, folder):
    def respell(kind, value):
        if kind == "timestamp" and value:
            return f"{datetime.fromisoformat(value) - timedelta(hours=3):%Y-%m-%dT%H:%M:%S}-03:00"
        return value or None

    records = [
        {name: respell(KINDS[table][name], value) for name, value in row.items()} for row in rows
    ]
    half = (len(records) + 1) // 2
    (folder / f"{table}_1.json").write_text(json.dumps(records[:half], indent=1))
    if records[half:]:
        (folder / f"{table}_2.jsonl").write_text("\r\n".join(map(json.dumps, records[half:])))


@pytest.mark.parametrize("save", [as_a_brazilian_spreadsheet, as_json_in_two_parts])
def test_every_table_gives_the_same_marts_on_any_host(save, demo_project, tmp_path):
    data, warehouse = (
        tmp_path / "id=9" / "it's o[1] {{ x }}",
        tmp_path / "id=9" / "wäre house's [1] {{ y }}",
    )
    data.mkdir(parents=True)
    for path in ROOT.glob("seeds/demo/*/*.csv"):
        save(path.stem, read_rows(path), data)
    # Firsts of the month cannot show which part is the day.
    (data / "vouch.yml").write_text("finance_ledger: {date_format: DD/MM/YYYY}")
    host = {
        "TZ": "Pacific/Kiritimati",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }

    done = vouch("build", "--data", data, "--warehouse", warehouse, "--as-of", DEMO_TIME, env=host)

    assert done.returncode == 0, done.stderr + done.stdout
    assert fingerprints(warehouse / "published.duckdb") == fingerprints(
        demo_project / "demo.duckdb"
    )


@needs_shared
@pytest.mark.parametrize(
    ("folder", "reason"),
    [
        ("brazilian_excel", None),
        ("extra_field_in_last_row", "MALFORMED_RECORD"),
        ("fractional_quantity", "INVALID_RANGE+UNREADABLE_VALUE"),
        ("lost_precision", "INVALID_RANGE+UNREADABLE_VALUE"),
    ],
)
def test_a_bad_row_is_quarantined_with_its_line_and_never_rounded(folder, reason, tmp_path):
    build(tmp_path, "--data", SHARED / "inputs" / folder, as_of="2026-09-21T08:00:00Z")

    last_line = (SHARED / "inputs" / folder / "atlasmart_sales.csv").read_text().splitlines()[-1]
    sold = one(
        tmp_path / "published.duckdb",
        "select count(*), sum(amount_usd) from marts.fct_atlasmart_sales",
    )
    records = query(
        tmp_path / "work.duckdb", "select reason, raw_payload, source_line from quarantine.records"
    )
    assert sold == (("3", "1820.65") if reason else ("4", "1865.65"))
    assert records == ([(reason, last_line, 5)] if reason else [])


HEADER = b"opportunity_id,stage,close_date,amount\n"
PAST_LIMITS = {
    "opportunities.csv.gz": (HEADER, b"x" * 2**20, 1024, "MiB"),
    "opportunities.json.gz": (b"", b"[" * 2**20, 1024, "deep"),
    "opportunities.tsv.gz": (
        HEADER[:-1],
        b"".join(b",x%d" % n for n in range(99_999)),
        1,
        "columns",
    ),
}


@pytest.mark.parametrize("name", PAST_LIMITS)
def test_a_file_past_a_limit_is_refused_under_a_cap_on_memory_and_time(name, tmp_path):
    start, block, blocks, message = PAST_LIMITS[name]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / name).write_bytes(gzip.compress(start) + gzip.compress(block) * blocks)
    capped = 'ulimit -d 1000000 -t 30; exec "$0" build --data data'

    done = subprocess.run(
        ["bash", "-c", capped, BIN / "vouch"], cwd=tmp_path, capture_output=True, text=True
    )

    assert done.returncode == 2
    assert name in done.stderr
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.glob("warehouse/raw/*"))
