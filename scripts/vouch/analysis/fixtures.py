"""The fixture format: some rows, a check, and exactly what the check must find in them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier
from vouch.engines.duckdb import (
    Connection,
)


@dataclass(frozen=True)
class Given:
    """The rows that stand in for one relation. A column that a row leaves out is NULL."""

    rows: Sequence[Row]
    types: Mapping[str, str] = field(default_factory=dict)

    def plant(self, connection: Connection, table: str) -> None:
        """Insert the rows. Each value goes in as text, and is cast to its column's type."""
        for row in self.rows:
            connection.execute(
                f"insert into {table} ({', '.join(map(identifier, row))}) "
                f"values ({', '.join('?' * len(row))})",
                [_text(value) for value in row.values()],
            )


@dataclass(frozen=True)
class Fixture:
    place: str
    check: str
    given: Mapping[str, Given]
    findings: Sequence[Row]
    settings: Mapping[str, Any]
    """The entry's other keys, such as the `arguments` of a generic test."""

    def mismatch(self, found: Iterable[Row]) -> str | None:
        """How the rows found differ from those expected, in the columns that the fixture names."""
        columns = list(dict.fromkeys(name for finding in self.findings for name in finding))

        def count(rows: Iterable[Row]) -> Counter[str]:
            return Counter(
                ", ".join(f"{name}={_text(row.get(name))}" for name in columns or row)
                for row in rows
            )

        expected, actual = count(self.findings), count(found)
        differences = [f"missed ({row})" for row in (expected - actual).elements()]
        differences += [f"did not expect ({row})" for row in (actual - expected).elements()]
        return f"{self.place}: {'; '.join(differences)}" if differences else None


def read_fixtures(paths: Iterable[Path]) -> list[Fixture]:
    fixtures = []
    for path in sorted(paths):
        try:
            entries = yaml.load(path.read_bytes(), yaml.CSafeLoader) or []
            # A mapping is one of dbt's own files.
            entries = [] if isinstance(entries, dict) and "check" not in entries else entries
            fixtures += [_fixture(f"{path.name} #{n}", e) for n, e in enumerate(entries, start=1)]
        except yaml.YAMLError as error:
            raise Refusal(f"{path} is not valid YAML: {error}") from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Refusal(
                f"{path} must be a list of fixtures, each with `check`, `given` (rows by "
                "relation) and `findings` (a list of rows)."
            ) from None
    return fixtures


def _fixture(place: str, entry: dict[str, Any]) -> Fixture:
    settings = dict(entry)
    given = {name: _given(rows) for name, rows in settings.pop("given").items()}
    findings = [dict(finding) for finding in settings.pop("findings")]
    return Fixture(place, settings.pop("check"), given, findings, settings)


def _given(entry: list[Row] | dict[str, Any]) -> Given:
    if isinstance(entry, dict):
        return Given([dict(row) for row in entry.get("rows", [])], entry["types"])
    return Given([dict(row) for row in entry])


def _text(value: object) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)
