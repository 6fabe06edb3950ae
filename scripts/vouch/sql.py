"""Connections and quoting for the little SQL that Python writes."""

from pathlib import Path
from typing import Any

import duckdb

Row = dict[str, Any]


def connect(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """Open a database, in memory without a path, in UTC and with downloads off."""
    connection = duckdb.connect(
        path or ":memory:", read_only=read_only, config={"autoinstall_known_extensions": False}
    )
    connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def identifier(*parts: str) -> str:
    """A quoted, dot-separated name."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(text: object) -> str:
    """A string literal, for the places where DuckDB takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def rows(connection: duckdb.DuckDBPyConnection, query: str, *parameters: object) -> list[Row]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
