"""Opens the quality tables for reading, in whichever format they were stored."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier, literal
from vouch.core.warehouse import FORMAT_VERSION
from vouch.engines.duckdb import COLUMNS, Connection, DatabaseError, connect, rows

if TYPE_CHECKING:
    from vouch.engines.postgres import Server

Database: TypeAlias = "Path | Server"
"""A DuckDB file, or a database on a PostgreSQL server."""

_SCHEMAS = ("quality", "quarantine")
_STORED_TABLE = re.compile(rf"\b(from|join)\s+({'|'.join(_SCHEMAS)})\.")


@dataclass(frozen=True)
class Store:
    """After `from` and `join`, the tables are `quality.<name>` and `quarantine.<name>`, whatever
    their stored schema. The rest of the database is in the catalog `database`."""

    rows: Callable[..., list[Row]]
    """Takes a query, and then the parameters that it names `$1`, `$2` and so on."""
    database: str
    tables: frozenset[str]
    """The names of the tables in `quality`, as they are stored."""
    columns_query: str
    """Gives every column of the database, as `engines.duckdb.COLUMNS` does."""
    error: type[Exception]
    """What the driver raises."""


class NoStore(Refusal):
    """No hook has recorded a run in this database."""

    def __init__(self, database: Database) -> None:
        super().__init__(
            f"There are no quality tables in {database}. Add the hook vouch.record_quality to the "
            "project, and run `dbt build`."
        )


def open_store(database: Database, prefix: str = "") -> AbstractContextManager[Store]:
    """The database is never changed. `prefix` starts the names of the stored schemas."""
    if isinstance(database, Path):
        return _in_duckdb(database, prefix)
    return _in_postgres(database, prefix)


@contextmanager
def _in_duckdb(path: Path, prefix: str) -> Iterator[Store]:
    """An older format is migrated in memory."""
    with connect() as connection:
        # Views remember their database's name.
        database = path.stem
        connection.execute(f"attach {literal(path)} as {identifier(database)} (read_only)")
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables "
            f"where table_catalog = {literal(database)}"
        ).fetchall()
        quality = frozenset(table for schema, table in tables if schema == f"{prefix}quality")
        if "runs" not in quality:
            raise NoStore(path)
        for name in _SCHEMAS:
            connection.execute(f"create schema {name}")
            for table in (table for schema, table in tables if schema == prefix + name):
                stored = identifier(database, prefix + name, table)
                connection.execute(f"create view {identifier(name, table)} as from {stored}")
        store = Store(partial(rows, connection), database, quality, COLUMNS, DatabaseError)
        _migrate(connection, _version(store, path))
        yield store


@contextmanager
def _in_postgres(server: "Server", prefix: str) -> Iterator[Store]:
    from vouch.engines import postgres

    def read(query: str, *parameters: object) -> list[Row]:
        stored = _STORED_TABLE.sub(lambda at: f"{at[1]} {identifier(prefix + at[2])}.", query)
        return postgres.rows(connection, stored, *parameters)

    with postgres.connect(server) as connection:
        listed = "select tablename from pg_tables where schemaname = $1::name"
        quality = frozenset(row["tablename"] for row in read(listed, f"{prefix}quality"))
        if "runs" not in quality:
            raise NoStore(server)
        store = Store(read, server.database, quality, postgres.COLUMNS, postgres.DatabaseError)
        try:
            if _version(store, server) < FORMAT_VERSION:
                raise Refusal(f"An earlier vouch wrote to {server}. Run `dbt build` first.")
            yield store
        except postgres.DatabaseError as error:
            raise Refusal(f"Could not read the quality tables of {server}: {error}") from None


def _version(store: Store, database: Database) -> int:
    """The first format has no stamp."""
    is_stamped = "format" in store.tables
    version = store.rows("select version from quality.format")[0]["version"] if is_stamped else 1
    if version > FORMAT_VERSION:
        raise Refusal(
            f"The quality tables of {database} have format version {version}, and this vouch reads "
            f"up to {FORMAT_VERSION}. Upgrade vouch."
        )
    return int(version)


def _migrate(connection: Connection, version: int) -> None:
    if version < FORMAT_VERSION:
        from vouch.dbt_bridge.macros import Macros

        for statement in Macros(_store=identifier)._migrations_after(version):
            connection.execute(statement)
