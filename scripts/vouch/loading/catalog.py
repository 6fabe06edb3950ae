"""The tables that a delivery may hold, as the dbt project's sources declare them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from vouch.core.drafts import Kind


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = "text"
    optional: bool = False
    aliases: tuple[str, ...] = ()
    currency: str | None = field(default=None, repr=False)
    """For money, its ISO code or `unknown`. Stored deliveries hold a digest of the repr."""
    unit: str | None = field(default=None, repr=False)
    """What may follow a number, such as `%`."""


@dataclass(frozen=True)
class Table:
    domain: str
    name: str
    columns: tuple[Column, ...]
    aliases: tuple[str, ...] = ()
    appended: bool = False
    optional: bool = False
    key: tuple[str, ...] = ()
    """The columns that identify a row, if any do."""


def read_tables(project: Path) -> list[Table]:
    return [
        _table(source["name"], table)
        for path in sorted((project / "models" / "staging").glob("*/_sources.yml"))
        for source in yaml.load(path.read_bytes(), yaml.CSafeLoader)["sources"]
        for table in source["tables"]
    ]


def _table(domain: str, table: dict[str, Any]) -> Table:
    meta = _meta(table)
    return Table(
        domain=domain,
        name=table["name"],
        columns=tuple(_column(column) for column in table["columns"]),
        aliases=tuple(meta.get("aliases", ())),
        appended=meta.get("appended", False),
        optional=meta.get("optional", False),
        key=tuple(meta.get("key", ())),
    )


def _column(column: dict[str, Any]) -> Column:
    meta = _meta(column)
    return Column(
        name=column["name"],
        kind=meta.get("kind", "text"),
        optional=meta.get("optional", False),
        aliases=tuple(meta.get("aliases", ())),
        currency=meta.get("currency"),
        unit=meta.get("unit"),
    )


def _meta(entry: dict[str, Any]) -> dict[str, Any]:
    return dict(entry.get("config", {}).get("meta", {}))
