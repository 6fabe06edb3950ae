"""The published tables as Parquet files."""

from base64 import b64encode
from collections import Counter
from pathlib import Path

from vouch.core import files
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import Connection, connect
from vouch.publish.descriptions import Description, comments


def export(published: Path, folder: Path) -> list[str]:
    """The names of the tables written."""
    folder.mkdir(parents=True, exist_ok=True)
    with connect(published, read_only=True) as connection:
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables"
        ).fetchall()
        names, described = _file_names(tables), comments(connection)
        drafts = {name: folder / f".{name}.parquet.new" for name in names}
        try:
            for table, name in zip(tables, names, strict=True):
                _write(connection, identifier(*table), described.get(".".join(table)), drafts[name])
            # All are written before any is moved, so that a full disk leaves the last export whole.
            for name, draft in drafts.items():
                files.replace(draft, folder / f"{name}.parquet")
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    return sorted(drafts)


def _write(connection: Connection, table: str, description: Description | None, file: Path) -> None:
    """Parquet has no place for a field's metadata. Readers take it from Arrow's schema."""
    options = "format parquet"
    if description:
        connection.execute(f"copy (from {table} limit 0) to {literal(file)} ({options})")
        metadata = f"'ARROW:schema': {literal(_arrow_schema(file, description))}"
        options += f", kv_metadata {{{metadata}, 'description': {literal(description.text)}}}"
    connection.execute(f"copy {table} to {literal(file)} ({options})")


def _arrow_schema(file: Path, description: Description) -> str:
    """That of the file, with the descriptions."""
    import pyarrow.parquet

    with file.open("rb") as opened:
        fields = [
            field.with_metadata({"description": text})
            if (text := description.of(field.name))
            else field
            for field in pyarrow.parquet.read_schema(opened)
        ]
    schema = pyarrow.schema(fields, {"description": description.text})
    return b64encode(schema.serialize().to_pybytes()).decode()


def _file_names(tables: list[tuple[str, str]]) -> list[str]:
    """A table's own name, or `schema.table` where several schemas have it."""
    counts = Counter(table.lower() for _, table in tables)
    names = (
        f"{schema}.{table}" if counts[table.lower()] > 1 else table for schema, table in tables
    )
    return [name.replace("/", "%2F") for name in names]
