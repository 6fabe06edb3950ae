"""The published tables as Parquet files."""

from collections import Counter
from pathlib import Path

from vouch.core import files
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import connect


def export(published: Path, folder: Path) -> list[str]:
    """The names of the tables written."""
    folder.mkdir(parents=True, exist_ok=True)
    with connect(published, read_only=True) as connection:
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables"
        ).fetchall()
        names = _file_names(tables)
        drafts = {name: folder / f".{name}.parquet.new" for name in names}
        try:
            for table, name in zip(tables, names, strict=True):
                target = literal(drafts[name])
                connection.execute(f"copy {identifier(*table)} to {target} (format parquet)")
            # All are written before any is moved, so that a full disk leaves the last export whole.
            for name, draft in drafts.items():
                files.replace(draft, folder / f"{name}.parquet")
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    return sorted(drafts)


def _file_names(tables: list[tuple[str, str]]) -> list[str]:
    """A table's own name, or `schema.table` where several schemas have it."""
    counts = Counter(table.lower() for _, table in tables)
    names = (
        f"{schema}.{table}" if counts[table.lower()] > 1 else table for schema, table in tables
    )
    return [name.replace("/", "%2F") for name in names]
