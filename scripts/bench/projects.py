"""dbt projects that install the package, and test the tables of a database."""

from pathlib import Path
from typing import Any

import yaml

from bench.timing import BIN, timed
from vouch.core.project import OWN

Test = dict[str, Any]
Output = dict[str, object]
"""One of a dbt profile's."""


def on_duckdb(database: Path) -> Output:
    return {"type": "duckdb", "path": str(database), "threads": 2}


def write_project(
    folder: Path, output: Output, tests: dict[str, list[Test]], *, with_package: bool = True
) -> Path:
    tables = [{"name": table, "data_tests": listed} for table, listed in tests.items()]
    files: dict[str, object] = {
        "dbt_project.yml": {"name": "bench", "profile": "bench"},
        "profiles.yml": {"bench": {"target": "dev", "outputs": {"dev": output}}},
        "models/sources.yml": {"sources": [{"name": "olist", "schema": "main", "tables": tables}]},
    }
    if with_package:
        files["packages.yml"] = {"packages": [{"local": str(OWN / "macros" / "vouch")}]}
    (folder / "models").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content, sort_keys=False), encoding="utf-8")
    if with_package:
        timed(BIN / "dbt", "deps", cwd=folder)
    return folder


def as_our_test(check: Any) -> Test:
    """One of the peer benchmark's checks."""
    name, arguments = _translate(check)
    # In the peers' list, NULL passes every check but those that require a value.
    if name not in ("required", "row_count"):
        arguments["allow_null"] = True
    return {f"vouch.{name}": {"name": check.id, "arguments": arguments}}


def _translate(check: Any) -> tuple[str, dict[str, Any]]:
    kind = type(check).__name__
    if kind == "RowCount":
        return "row_count", {"min": check.rows, "max": check.rows}
    if kind == "Unique":
        return "unique_key", {"columns": list(check.columns)}
    on = {"column_name": check.column}
    match kind:
        case "NotNull":
            return "required", on
        case "RequiredIf":
            return "required", on | {"where": f"{check.other} = '{check.value}'"}
        case "Accepted":
            return "in_set", on | {"values": list(check.values)}
        case "Range" | "Length":
            name = "in_range" if kind == "Range" else "has_length"
            return name, on | {"min": check.low, "max": check.high}
        case "Regex":
            return "matches", on | {"pattern": check.pattern}
        case "AtLeast":
            return "compares", on | {"operator": ">=", "to": check.other}
        case _:
            parent = f"source('olist', '{check.parent}')"
            return "references", on | {"to": parent, "field": check.parent_column}
