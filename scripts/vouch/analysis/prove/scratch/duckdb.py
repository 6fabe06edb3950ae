"""The scratch database on DuckDB: one in memory, to which the original is attached read-only."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from vouch.analysis.prove.relations import Relation
from vouch.analysis.prove.scratch.base import Scratch
from vouch.analysis.prove.scratch.redirection import CATALOGUE, redirected
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.dbt_bridge.compiled import Compiled
from vouch.engines.duckdb import Connection, DatabaseError, connect_as_configured, rows
from vouch.engines.session import DuckDBSession

_OWN_COLUMNS = "(from information_schema.columns where table_catalog not like 'original %')"


class DuckDBScratch(DuckDBSession, Scratch):
    """Each table starts as a view of the original, and is copied only when it has to change."""

    row_id = "rowid"

    def __init__(self, compiled: Compiled, relations: list[Relation], threads: int) -> None:
        database = compiled.plan.database
        super().__init__(connect_as_configured(":memory:", {"threads": threads}))
        self._parsed: dict[str, list[Any]] = {}
        self.files = {
            r.sql: identifier("memory", "main", f"file {r.name}") for r in relations if r.is_file
        }
        self.connection.execute("set enable_progress_bar = false")
        # On a sample these take longer than they save.
        self.connection.execute("set disabled_optimizers = 'projection_pullup, common_subplan'")
        for statement in database.settings + [s for s in database.setup if s.startswith("load")]:
            self.connection.execute(statement)
        originals = _database_files(compiled)
        for name in originals:
            self.connection.execute(f"attach if not exists ':memory:' as {identifier(name)}")
        self.connection.execute(f"use {identifier(next(iter(originals)))}")
        for name, path in originals.items():
            self._mirror(name, path)
        for file, table in self.files.items():
            with suppress(DatabaseError):
                self.connection.execute(f"create view {table} as from {file}")
        for hook in filter(str.strip, compiled.plan.hooks):
            # A hook that sets up macros is needed; one that writes a table has already done so.
            with suppress(DatabaseError):
                self.connection.execute(hook)

    def _start(self, sql: str) -> Connection:
        """A check runs hundreds of times, and parsing it takes a quarter of each."""
        if sql not in self._parsed:
            self._parsed[sql] = self.connection.extract_statements(self._redirected(sql))
        for statement in self._parsed[sql]:
            self.connection.execute(statement)
        return self.connection

    def _redirected(self, sql: str) -> str:
        for file, table in self.files.items():
            sql = sql.replace(file, table)
        return redirected(sql, {CATALOGUE: _OWN_COLUMNS})

    def replace(self, name: str, query: str | None = None, order: str = "") -> None:
        self.execute(f"create or replace temp table vouch_rows as {query or f'from {name}'}")
        self._drop(name)
        self.execute(f"create table {name} as from vouch_rows {order}; drop table vouch_rows")

    def restore_view(self, relation: Relation) -> None:
        self.execute(f"drop table {relation.sql}; create view {relation.sql} as {relation.query}")

    def alter(self, name: str, action: str) -> None:
        self.execute(f"alter table {name} {action}")

    @contextmanager
    def undone(self) -> Iterator[None]:
        self.execute("begin")
        try:
            yield
        finally:
            self.execute("rollback")

    def close(self) -> None:
        self.connection.close()

    def _drop(self, name: str) -> None:
        """A failed statement would abort the transaction, so the kind is looked up first."""
        plain = self.files.get(name, name).replace('"', "").lower()
        views = self.connection.execute(
            "select count(*) from duckdb_views() "
            "where suffix(lower(concat_ws('.', '', database_name, schema_name, view_name)), ?)",
            ["." + plain],
        ).fetchall()[0][0]
        self.execute(f"drop {'view' if views else 'table'} {name}")

    def _mirror(self, name: str, path: Path) -> None:
        original = f"original {name}"
        self.connection.execute(f"attach {literal(path)} as {identifier(original)} (read_only)")
        self.connection.execute(
            f"copy from database {identifier(original)} to {identifier(name)} (schema)"
        )
        # The newest first, so that a table goes before the one that its foreign key refers to.
        tables = rows(
            self.connection,
            "from duckdb_tables() where database_name = ? order by table_oid desc",
            name,
        )
        for table in tables:
            place = table["schema_name"], table["table_name"]
            self.connection.execute(
                f"drop table {identifier(name, *place)}; "
                f"create view {identifier(name, *place)} as from {identifier(original, *place)}"
            )


def _database_files(compiled: Compiled) -> dict[str, Path]:
    """The profile's database and its attachments, by the name that SQL knows them by."""
    files = {
        name: Path(path)
        for name, path in compiled.databases.items()
        if not path.startswith(":memory:")
    }
    if not files or not all(path.is_file() for path in files.values()):
        raise Refusal(
            "Faults go into a copy of a DuckDB file, and this profile has another kind of database."
        )
    return files
