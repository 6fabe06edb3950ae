"""Copies tables between DuckDB files."""

from collections.abc import Callable
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import connect
from vouch.publish.descriptions import comments, describe

# Analysts' tools lag, and DuckDB 1.5 cannot open a file in a later format.
STORAGE_VERSION = "v1.5.0"
_TABLES = """
    select table_schema, table_name, view_definition
    from information_schema.tables
    left join information_schema.views using (table_catalog, table_schema, table_name)
    where table_catalog = 'work'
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
        described = comments(connection, "work")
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
                if description := described.get(f"{schema}.{table}"):
                    copied = identifier("copy", *place)
                    describe(connection, copied, description, is_view=bool(view and keep_views))
        connection.execute("commit; checkpoint copy")
    if log_of(target).exists():
        raise Refusal(
            f"{target.name} could not be written whole. Check the free space on the disk."
        )


def log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
