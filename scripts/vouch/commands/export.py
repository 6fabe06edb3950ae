from argparse import Namespace

from vouch.commands import Answer
from vouch.core import files
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect


def run(options: Namespace) -> Answer:
    warehouse = Warehouse.chosen(options.warehouse, demo=options.demo)
    warehouse.require(warehouse.published)
    folder = options.folder.resolve()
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
    return Answer(
        f"Wrote {len(tables)} tables to {folder}", {"folder": folder, "tables": sorted(drafts)}
    )
