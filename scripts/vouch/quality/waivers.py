"""A warehouse's file of waivers. Each line accepts one finding, by its key and value."""

import csv
import io
from datetime import date
from itertools import chain
from pathlib import Path

from vouch.core import files
from vouch.core.checks import Finding
from vouch.core.errors import Refusal
from vouch.core.sql import Row
from vouch.core.warehouse import Warehouse
from vouch.quality.store import open_store

COLUMNS = (
    "check_name",
    "relation",
    "finding_key",
    "finding_value",
    "waived_by",
    "reason",
    "waived_on",
    "expires_on",
)
MOST_FINDINGS = 10_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def waive(
    warehouse: Warehouse, check: str, by: str, reason: str, today: date, expires: date | None
) -> list[Row]:
    """Accept what the check found in the latest build, and return the new waivers."""
    if not (by.strip() and reason.strip()):
        raise Refusal("A waiver needs a name after --by and a reason after --reason.")
    if expires and expires < today:
        raise Refusal(f"--expires {expires} is before today, {today}.")
    held = read(warehouse.waivers)
    granted = [
        {name: _as_text(value) for name, value in vars(finding).items()}
        | {"waived_by": _as_text(by), "reason": _as_text(reason)}
        | {"waived_on": str(today), "expires_on": str(expires or "")}
        for finding in _open_findings(warehouse, check)
    ]
    write(warehouse.waivers, held + [waiver for waiver in granted if waiver not in held])
    return granted


def read(path: Path) -> list[Row]:
    """The waivers in a file, which a person may have edited in a spreadsheet."""
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8. Save it as CSV UTF-8.") from None
    header = next((line for line in text.splitlines() if "relation" in line.lower()), "")
    delimiter = max(",;\t", key=header.count)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=f"{delimiter} " in header,
    )
    try:
        lines = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise Refusal(f"{path}, line {reader.line_num}: {error}.") from None
    for position, (_, cells) in enumerate(lines, start=1):
        names = ["_".join(cell.lower().split()) for cell in cells]
        if all(names.count(name) == 1 for name in COLUMNS):
            return [_checked(f"{path}, line {n}", names, cells) for n, cells in lines[position:]]
    if lines:
        raise Refusal(f"{path} needs a header with the columns {', '.join(COLUMNS)}.")
    return []


def write(path: Path, waivers: list[Row]) -> None:
    """A column that a person added is kept."""
    text, names = io.StringIO(), dict.fromkeys(chain(COLUMNS, *waivers))
    writer = csv.DictWriter(text, list(names), lineterminator="\n")
    writer.writeheader()
    writer.writerows(waivers)
    files.write_text(path, text.getvalue(), mode=files.PRIVATE)


def _checked(place: str, names: list[str], cells: list[str]) -> Row:
    if len(cells) != len(names):
        raise Refusal(f"{place}: there are {len(cells)} fields, not {len(names)}.")
    waiver = {name: cell for name, cell in zip(names, cells, strict=True) if name or cell}
    for name in ("check_name", "relation", "waived_by", "reason"):
        if not waiver[name].strip():
            raise Refusal(f"{place}: {name} is empty.")
    try:
        expires = waiver["expires_on"].strip()
        return waiver | {"expires_on": expires and str(date.fromisoformat(expires))}
    except ValueError:
        raise Refusal(f"{place}: expires_on must be empty, or a date as in 2026-12-31.") from None


def _open_findings(warehouse: Warehouse, check: str) -> list[Finding]:
    with open_store(warehouse.work) as store:
        results = store.rows("select check_name, status from quality.latest_results")
        findings = store.rows(
            "select distinct check_name, relation, finding_key, finding_value "
            "from quarantine.findings where status = 'fail' and check_name = ? "
            "order by all limit ?",
            check,
            MOST_FINDINGS + 1,
        )
    statuses = [result["status"] for result in results if result["check_name"] == check]
    if not statuses:
        import difflib

        close = difflib.get_close_matches(check, [result["check_name"] for result in results], n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise Refusal(f"The latest build has no check named {check}.{hint}")
    if not findings:
        raise Refusal(f"{check} has no findings to waive: its status is {statuses[0]}.")
    if len(findings) > MOST_FINDINGS:
        raise Refusal(
            f"{check} has more than {MOST_FINDINGS:,} findings, which nobody can review. "
            "Correct the data, or give the check a tolerance."
        )
    return [Finding(**finding) for finding in findings]


def _as_text(value: str) -> str:
    """A leading quote keeps a spreadsheet from running the cell. The gate takes it off again."""
    return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
