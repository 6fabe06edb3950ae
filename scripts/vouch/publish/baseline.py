"""What history keeps of the last publication, and what can be made again from that."""

import shutil
from pathlib import Path

from vouch.core import files
from vouch.core.outcome import Publication
from vouch.core.warehouse import BASELINE, BUILDS, HISTORY, Warehouse
from vouch.engines.duckdb import connect, rows
from vouch.publish.copying import copy_tables

_QUALITY = "published_quality"
_MODELS = f"{BASELINE}.vouch_models"
_HAS_BASELINE_NAMES = """
    from duckdb_columns()
    where (schema_name, table_name, column_name) = ('quality', 'models', 'baseline_name')
"""


def keep(built: Path, publication: Publication, history: Path) -> None:
    """Write the history of a build that passed."""
    kept = {table: table for table in (*HISTORY, BUILDS, *publication.snapshots)}
    copy_tables(built, (kept | _baselines(publication)).get, history)
    copy_tables(built, lambda table: _renamed(table, "quality", _QUALITY), history)


def replace_baseline(database: Path, built: Path | None, publication: Publication | None) -> None:
    """Give a work file the models of another build as its baseline, or none."""
    with connect(database) as connection:
        connection.execute(f"drop schema if exists {BASELINE} cascade")
    if built and publication:
        copy_tables(built, _baselines(publication).get, database)


def adopt_published(warehouse: Warehouse, database: Path) -> None:
    """A history in format 1, or a new one, takes the last publication from the published file."""
    with connect(database) as connection:
        if rows(connection, "from duckdb_schemas() where schema_name = ?", BASELINE):
            return
    # A copy, since an analyst's tool may hold a lock on the file itself.
    copy = Path(shutil.copyfile(warehouse.published, database.with_name("adopted.duckdb")))
    with connect(copy, read_only=True) as connection:
        is_listed = rows(connection, _HAS_BASELINE_NAMES)
        models = rows(connection, "from quality.models where is_published") if is_listed else []
    names = {f"{m['schema_name']}.{m['table_name']}": m["baseline_name"] for m in models}
    listed = _baselines(Publication((), (), names)).get
    copy_tables(copy, listed if models else lambda t: _renamed(t, "marts", BASELINE), database)
    files.replace(Path(shutil.copyfile(database, copy)), warehouse.history)


def rebuild_published(history: Path, target: Path) -> None:
    """Write the last publication again, if history has one."""
    with connect(history, read_only=True) as connection:
        if not rows(connection, "from duckdb_schemas() where schema_name = ?", _QUALITY):
            return
        models = rows(connection, f"from {_MODELS} where is_published")
    names = {
        f"{BASELINE}.{model['baseline_name']}": f"{model['schema_name']}.{model['table_name']}"
        for model in models
    }
    copy_tables(history, lambda t: names.get(t) or _renamed(t, _QUALITY, "quality"), target)


def _baselines(publication: Publication) -> dict[str, str]:
    names = {table: f"{BASELINE}.{name}" for table, name in publication.baselines.items()}
    return names | {"quality.models": _MODELS}


def _renamed(table: str, schema: str, new_schema: str) -> str | None:
    return table.replace(schema, new_schema, 1) if table.startswith(f"{schema}.") else None
