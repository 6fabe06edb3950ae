"""Opens the quality tables for reading, in whichever format they were stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier, literal
from vouch.core.warehouse import FORMAT_VERSION
from vouch.engines.duckdb import Connection, connect, rows

_SCHEMAS = ("quality", "quarantine")


@dataclass(frozen=True)
class Store:
    """The tables are `quality.<name>` and `quarantine.<name>`, whatever their stored schema.

    The rest of the database is in the catalog `database`.
    """

    connection: Connection
    database: str

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return rows(self.connection, query, *parameters)


class NoStore(Refusal):
    """No hook has recorded a run in this database."""


@contextmanager
def open_store(path: Path, prefix: str = "") -> Iterator[Store]:
    """The file is never changed: an older format is migrated in memory."""
    with connect() as connection:
        # Views remember their database's name.
        database = path.stem
        connection.execute(f"attach {literal(path)} as {identifier(database)} (read_only)")
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables "
            f"where table_catalog = {literal(database)}"
        ).fetchall()
        if (f"{prefix}quality", "runs") not in tables:
            raise NoStore(
                f"{path} has no quality tables. Add the hook vouch.record_quality to the project, "
                "and run `dbt build`."
            )
        for name in _SCHEMAS:
            connection.execute(f"create schema {name}")
            for table in (table for schema, table in tables if schema == prefix + name):
                stored = identifier(database, prefix + name, table)
                connection.execute(f"create view {identifier(name, table)} as from {stored}")
        _migrate(connection, path, is_stamped=(f"{prefix}quality", "format") in tables)
        yield Store(connection, database)


def stored_prefix(path: Path) -> str:
    """What the names of the quality schemas start with, in a database that has one set of them."""
    with connect(path, read_only=True) as connection:
        (table,) = rows(
            connection,
            "from duckdb_tables() where table_name = 'runs' and schema_name like '%quality'",
        )
    return str(table["schema_name"].removesuffix("quality"))


def _migrate(connection: Connection, path: Path, *, is_stamped: bool) -> None:
    version = rows(connection, "from quality.format")[0]["version"] if is_stamped else 1
    if version > FORMAT_VERSION:
        raise Refusal(
            f"The quality tables of {path} have format version {version}, and this vouch reads up "
            f"to {FORMAT_VERSION}. Upgrade vouch."
        )
    if version < FORMAT_VERSION:
        from vouch.dbt_bridge.macros import Macros

        for statement in Macros(_store=identifier)._migrations_after(version):
            connection.execute(statement)
