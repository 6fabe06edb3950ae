"""The published tables as Parquet files."""

from pathlib import Path

from vouch.core import files
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect


def export(warehouse: Warehouse, folder: Path) -> list[str]:
    """The names of the tables written."""
    warehouse.require(warehouse.published)
    folder.mkdir(parents=True, exist_ok=True)
    with connect(warehouse.published, read_only=True) as connection:
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables"
        ).fetchall()
        drafts = {name: folder / f".{name}.parquet.new" for _, name in tables}
        try:
            for schema, name in tables:
                target = literal(drafts[name])
                connection.execute(f"copy {identifier(schema, name)} to {target} (format parquet)")
            # All are written before any is moved, so that a full disk leaves the last export whole.
            for name, draft in drafts.items():
                files.replace(draft, folder / f"{name}.parquet")
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    return sorted(drafts)
