"""The fixture format: some rows, a check, and exactly what the check must find in them."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError, model_validator

from vouch.core.columns import Column, find_column
from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier, literal
from vouch.engines.session import Session


class Executes(Protocol):
    def execute(self, sql: str, /) -> object: ...


@dataclass(frozen=True)
class Given:
    """The rows that stand in for one relation. A column that a row leaves out is NULL."""

    rows: Sequence[Row]
    types: Mapping[str, str] = field(default_factory=dict)

    def plant(self, connection: Executes, table: str) -> None:
        """Insert the rows. Each value goes in as text, and is cast to its column's type."""
        for row in self.rows:
            values = ("null" if value is None else literal(_text(value)) for value in row.values())
            names = ", ".join(map(identifier, row))
            connection.execute(f"insert into {table} ({names}) values ({', '.join(values)})")

    def fitted(self, session: Session, table: str) -> "Given":
        """With the table's own spelling of each name, and the engine's of each nested value."""
        columns = session.columns(table)

        def fit(name: str, value: object) -> tuple[str, object]:
            column = find_column(columns, name) or Column(name, "")
            if column.kind == "json" and isinstance(value, list | dict):
                value = json.dumps(value, default=str)
            elif isinstance(value, list) and session.engine == "postgres":
                value = "{" + json.dumps(value, default=str, ensure_ascii=False)[1:-1] + "}"
            return column.name, value

        return Given([dict(fit(*cell) for cell in row.items()) for row in self.rows], self.types)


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


class _GivenEntry(BaseModel, extra="forbid"):
    rows: list[Row] = []
    types: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_bare_rows(cls, entry: object) -> object:
        return entry if isinstance(entry, dict) else {"rows": entry}


class _FixtureEntry(BaseModel, extra="allow"):
    check: str
    given: dict[str, _GivenEntry]
    findings: list[Row]


def read_fixtures(paths: Iterable[Path]) -> list[Fixture]:
    fixtures = []
    for path in sorted(paths):
        for number, entry in enumerate(_entries(path), start=1):
            given = {name: Given(table.rows, table.types) for name, table in entry.given.items()}
            place, settings = f"{path.name} #{number}", entry.model_extra or {}
            fixtures.append(Fixture(place, entry.check, given, entry.findings, settings))
    return fixtures


def _entries(path: Path) -> list[_FixtureEntry]:
    try:
        entries = yaml.load(path.read_bytes(), yaml.CSafeLoader) or []
    except (yaml.YAMLError, ValueError) as error:
        raise Refusal(f"{path} is not valid YAML: {error}") from None
    if isinstance(entries, dict) and "check" not in entries:
        # It is one of dbt's own files.
        return []
    try:
        return TypeAdapter(list[_FixtureEntry]).validate_python(entries)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(f"#{at + 1}" if isinstance(at, int) else at for at in first["loc"])
        raise Refusal(
            f"{path} must be a list of fixtures, each with `check`, `given` (rows by relation) and "
            f"`findings` (a list of rows). At {place or 'its top'}: {first['msg']}."
        ) from None


def _text(value: object) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)
