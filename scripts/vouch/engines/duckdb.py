"""DuckDB, the default engine and the format of a warehouse's files."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from vouch.core.sql import Row

Connection = duckdb.DuckDBPyConnection
DatabaseError = duckdb.Error
FILE_ERRORS = (duckdb.OperationalError, duckdb.FatalException)
"""Trouble with a database's file: a full disk, a lock or a missing permission."""
COLUMNS = """
    select database_name, schema_name, table_name, column_name, data_type,
        column_index as column_position,
        table_oid not in (select table_oid from duckdb_tables()) as is_view
    from duckdb_columns()
    where not internal and database_name <> 'temp'
"""
"""A row for each column of each table and view."""


def connect(path: Path | None = None, *, read_only: bool = False) -> Connection:
    """Open one of vouch's own databases, in memory without a path, and in UTC."""
    connection = connect_as_configured(str(path or ":memory:"), {}, read_only=read_only)
    connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def connect_as_configured(
    path: str, config: Mapping[str, Any], *, read_only: bool = False
) -> Connection:
    """Open a database with a profile's options. Downloads are off unless it turns them on."""
    # dbt shares an open database only if it asks for the same options, so this one is set later.
    connection = duckdb.connect(path, read_only=read_only, config=dict(config))
    if "autoinstall_known_extensions" not in config:
        prefer(connection, "autoinstall_known_extensions = false")
    return connection


def names_a_file(path: str) -> bool:
    """And not memory, or a URL such as `md:sales`. One letter before a colon is a drive."""
    return not re.match(r":|[A-Za-z][A-Za-z0-9+_-]+:", path)


def rows(connection: Connection, query: str, *parameters: object) -> list[Row]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def prefer(connection: Connection, setting: str) -> None:
    """A setting that changes no result. A profile may have locked the configuration."""
    with suppress(duckdb.InvalidInputException):
        connection.execute(f"set {setting}")


@contextmanager
def read_only_everywhere() -> Iterator[None]:
    """Meanwhile, whoever opens an existing database file here cannot write to it."""
    from unittest.mock import patch

    real_connect = duckdb.connect

    def connect(database: str = ":memory:", read_only: bool = False, **options: Any) -> Any:
        is_file = names_a_file(database) and Path(database).exists()
        return real_connect(database, read_only=is_file, **options)

    with patch.object(duckdb, "connect", connect):
        yield
