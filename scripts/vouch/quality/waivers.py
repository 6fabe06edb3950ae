"""A warehouse's file of waivers. Each line accepts one finding, by its key and value."""

import csv
import io
from datetime import date
from itertools import chain
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.sql import Row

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
    files.write_text(path, text.getvalue())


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
