"""Copies tables between DuckDB files."""

from collections.abc import Callable, Mapping
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import Connection, connect

# Analysts' tools lag, and DuckDB 1.5 cannot open a file in a later format.
STORAGE_VERSION = "v1.5.0"
_TABLES = """
    select table_schema, table_name, view_definition
    from information_schema.tables
    left join information_schema.views using (table_catalog, table_schema, table_name)
    where table_catalog = 'work'
"""
_COMMENTS = """
    select schema_name, table_name, tables.comment,
        map_from_entries(list((column_name, columns.comment)) filter (columns.comment <> ''))
    from duckdb_tables() as tables
    join duckdb_columns() as columns using (database_name, schema_name, table_name)
    where database_name = 'work' and (tables.comment <> '' or columns.comment <> '')
    group by all
"""


def create_empty(path: Path) -> None:
    with connect() as connection:
        connection.execute(f"attach {literal(path)} (storage_version '{STORAGE_VERSION}')")


def same_name(is_wanted: Callable[[str], bool]) -> Callable[[str], str | None]:
    return lambda table: table if is_wanted(table) else None


def copy_tables(
    source: Path, name_of: Callable[[str], str | None], target: Path, keep_views: bool = False
) -> None:
    """Copy each table of the source that is given a name, as `schema.table`, with its comments."""
    with connect() as connection:
        connection.execute(f"attach {literal(source)} as work (read_only)")
        connection.execute(
            f"attach {literal(target)} as copy (storage_version '{STORAGE_VERSION}')"
        )
        connection.execute("use copy; begin")
        for schema, table, view in connection.execute(_TABLES).fetchall():
            if name := name_of(f"{schema}.{table}"):
                place = name.split(".", 1)
                connection.execute(f"create schema if not exists {identifier('copy', place[0])}")
                connection.execute(
                    view
                    if view and keep_views
                    else f"create or replace table {identifier('copy', *place)} "
                    f"as from {identifier('work', schema, table)}"
                )
        for schema, table, description, columns in connection.execute(_COMMENTS).fetchall():
            if name := name_of(f"{schema}.{table}"):
                copied = identifier("copy", *name.split(".", 1))
                describe(connection, copied, description, columns or {})
        connection.execute("commit; checkpoint copy")
    if log_of(target).exists():
        raise Refusal(
            f"{target.name} could not be written whole. Check the free space on the disk."
        )


def describe(
    connection: Connection, table: str, description: str | None, columns: Mapping[str, str]
) -> None:
    """Give a table its comments. A described column that the table lacks is passed over."""
    if description:
        connection.execute(f"comment on table {table} is {literal(description)}")
    described = {name.lower(): text for name, text in columns.items()}
    for name, *_ in connection.execute(f"from {table} limit 0").description if described else ():
        if text := described.get(name.lower()):
            connection.execute(f"comment on column {table}.{identifier(name)} is {literal(text)}")


def log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
