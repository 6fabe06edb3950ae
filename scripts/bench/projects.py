"""dbt projects that install the package, and test the tables of a database."""

from pathlib import Path
from typing import Any

import yaml

from bench.timing import BIN, timed
from vouch.core.project import OWN

Test = dict[str, Any]


def write_project(folder: Path, database: Path, tests: dict[str, list[Test]]) -> Path:
    tables = [{"name": table, "data_tests": listed} for table, listed in tests.items()]
    output = {"type": "duckdb", "path": str(database), "threads": 2}
    files = {
        "dbt_project.yml": {"name": "bench", "profile": "bench"},
        "profiles.yml": {"bench": {"target": "dev", "outputs": {"dev": output}}},
        "packages.yml": {"packages": [{"local": str(OWN / "macros" / "vouch")}]},
        "models/sources.yml": {"sources": [{"name": "olist", "schema": "main", "tables": tables}]},
    }
    (folder / "models").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if tests or name in ("dbt_project.yml", "profiles.yml"):
            (folder / name).write_text(yaml.safe_dump(content, sort_keys=False), encoding="utf-8")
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
