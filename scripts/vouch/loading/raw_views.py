"""Each raw table as SQL over its stored files."""

import glob
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import Connection
from vouch.loading.catalog import Table
from vouch.loading.readers import layout
from vouch.loading.timeline import Files, Timeline

Reader = Callable[[Sequence[Path]], str]
_ABSENT = {"_is_deleted": "false"}


def _read_parquet(paths: Sequence[Path]) -> str:
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"


@dataclass(frozen=True)
class RawViews:
    folder: Path
    timeline: Timeline
    confirmed_at: Mapping[str, datetime]
    """When each table was last delivered as it stands. Its current rows count as loaded then."""
    quote: Callable[[str], str] = identifier
    read: Reader = _read_parquet

    def query(self, table: Table, current: str | None = None) -> str:
        """Superseded exports have a branch of their own, which a filter drops unread."""
        in_effect = self.timeline.in_effect(table)
        earlier = {n: f for n, f in self.timeline.files(table).items() if n not in in_effect}
        branches = [current or self._current(table)]
        if earlier:
            branches.append(self._shown(table, self._stored(table, earlier), "false"))
        return " union all ".join(branches)

    def create(self, connection: Connection, schema: str, tables: Sequence[Table]) -> None:
        """Deltas are applied once, into a table, and not by every query that reads them."""
        connection.execute(f"create schema if not exists {identifier(schema)}")
        for table in tables:
            current = None
            if self._has_deltas(table):
                applied = identifier(schema, f"_{table.name}_with_deltas")
                connection.execute(f"create or replace table {applied} as {self._current(table)}")
                current = f"from {applied}"
            view = identifier(schema, table.name)
            connection.execute(f"create or replace view {view} as {self.query(table, current)}")

    def _has_deltas(self, table: Table) -> bool:
        return any(files[0].is_delta for files in self.timeline.in_effect(table).values())

    def _current(self, table: Table) -> str:
        files, is_current = self.timeline.in_effect(table), "not _is_deleted"
        if deltas := [number for number, held in files.items() if held[0].is_delta]:
            is_current += f" and {self._is_not_replaced(table, deltas[0])}"
        moment = self.confirmed_at.get(table.name)
        return self._shown(table, self._stored(table, files), is_current, moment)

    def _is_not_replaced(self, table: Table, first_delta: int) -> str:
        """A key's last row in any delta replaces all its others.

        In a table without a key, a row is its own key, and its copies in one delta all stay.
        """
        key = []
        for column in table.columns:
            name = self.quote(column.name)
            if column.name in table.key or not table.key:
                as_number = f"coalesce(cast(try_cast({name} as decimal(38, 9)) as string), {name})"
                key.append(as_number if column.kind == "number" else name)
        version = "_row_id" if table.key else "_delivery"
        in_deltas = f"if(_delivery >= {first_delta}, {version}, null)"
        latest = f"max({in_deltas}) over (partition by {', '.join(key)})"
        lacks_key = [f"{self.quote(name)} is null" for name in table.key]
        return f"({' or '.join([*lacks_key, f'coalesce({latest} = {version}, true)'])})"

    def _shown(
        self, table: Table, stored: str, is_current: str, confirmed_at: datetime | None = None
    ) -> str:
        columns = {name: self.quote(name) for name in _types(table)}
        if confirmed_at:
            moment = f"timestamp '{confirmed_at.replace(tzinfo=None)}'"
            columns["_loaded_at"] = f"greatest(_loaded_at, {moment}) as _loaded_at"
        return (
            f"select {', '.join(columns.values())}, stored._loaded_at as _received_at, "
            f"{is_current} as _is_current from ({stored}) as stored"
        )

    def _stored(self, table: Table, files: Files) -> str:
        """Deliveries that stored other columns, or that count only in part, are read apart."""
        branches: dict[tuple[tuple[str, ...], str], list[Path]] = defaultdict(list)
        for number, held in files.items():
            path = self.folder / f"{number:06}" / f"{table.name}.parquet"
            if not path.is_file():
                raise Refusal(
                    f"{path} is missing. Restore it from a backup, or give the delivery up with "
                    f"`vouch withdraw {number}`."
                )
            stored = (*held[0].columns, *layout.PROVENANCE)
            stored += ("_is_deleted",) if held[0].marks_deletions else ()
            where = "true"
            if number in self.timeline.withdrawn:
                names = (file.file.encode().hex().upper() for file in held)
                where = f"hex(_file) in ({', '.join(map(literal, names))})"
            branches[stored, where].append(path)

        def select(stored: Sequence[str]) -> str:
            return "select " + ", ".join(
                self.quote(name)
                if name in stored
                else f"cast({_ABSENT.get(name, 'null')} as {kind}) as {self.quote(name)}"
                for name, kind in _types(table).items()
            )

        return " union all ".join(
            f"{select(stored)} from {self.read(paths)} where {where}"
            for (stored, where), paths in branches.items()
        ) or (select([]) + " where false")


def _types(table: Table) -> dict[str, str]:
    declared = {column.name: "string" for column in table.columns}
    return declared | layout.PROVENANCE | {"_is_deleted": "boolean"}
