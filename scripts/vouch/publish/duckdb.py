"""Moves a finished build into place: if it passed its marts, then its work file and history."""

import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.outcome import Publication
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import BASELINE, HISTORY, Warehouse
from vouch.engines.duckdb import connect, rows

# Analysts' tools lag, and DuckDB 1.5 cannot open a file in a later format.
STORAGE_VERSION = "v1.5.0"
_TABLES = """
    select table_schema, table_name, view_definition
    from information_schema.tables
    left join information_schema.views using (table_catalog, table_schema, table_name)
    where table_catalog = 'work'
"""


def hand_over(
    built: Path,
    report: str,
    warehouse: Warehouse,
    publication: Publication | None,
    *,
    keep_views: bool = False,
) -> None:
    """Every file is complete before the first is moved, so a full disk changes nothing.

    `keep_views` is for a build whose views read files, and not the work file's other tables.
    """
    with connect(built) as connection:
        connection.execute("checkpoint")
    folder = built.with_name("finished")
    folder.mkdir(files.PRIVATE_FOLDER)
    history = folder / warehouse.history.name
    if publication:
        with ThreadPoolExecutor() as pool:
            keeping = pool.submit(_extract, built, _to_keep(publication).get, history)
            _extract(built, _same(publication.shows), folder / warehouse.published.name, keep_views)
            keeping.result()
    else:
        # Snapshots and baselines record what was published, so a held build leaves them alone.
        if warehouse.history.exists():
            shutil.copyfile(warehouse.history, history)
        _extract(built, _same(HISTORY.__contains__), history)
    history.chmod(files.PRIVATE)
    built.chmod(files.PRIVATE)
    built.rename(folder / warehouse.work.name)
    (folder / warehouse.report.name).write_text(report, encoding="utf-8")
    for path in folder.iterdir():
        files.sync(path)
    files.replace(folder, warehouse.finished)
    _move(warehouse, warehouse.published)
    finish_hand_over(warehouse)


def finish_hand_over(warehouse: Warehouse) -> None:
    """Moving the published file is what publishes a build, and the other files then follow.

    A build that was killed before that move is dropped, so history always says what was published.
    """
    if not (warehouse.finished / warehouse.published.name).exists():
        for target in (warehouse.work, warehouse.report, warehouse.history):
            _move(warehouse, target)
    else:
        # In one step, since a half-deleted folder would pass for a published build's.
        with warehouse.scratch() as scratch:
            warehouse.finished.rename(scratch / "dropped")
    shutil.rmtree(warehouse.finished, ignore_errors=True)


def _move(warehouse: Warehouse, target: Path) -> None:
    if (source := warehouse.finished / target.name).exists():
        # A log left by a tool that wrote to the old file would be replayed into the new one.
        _log(target).unlink(missing_ok=True)
        files.replace(source, target)


def restore_baseline(warehouse: Warehouse, database: Path) -> None:
    """A history in format 1 has no baseline, so it gets one from the published file."""
    with connect(database) as connection:
        if rows(connection, "from duckdb_schemas() where schema_name = ?", BASELINE):
            return
    # A copy, since an analyst's tool may hold a lock on the file itself.
    copy = Path(shutil.copyfile(warehouse.published, database.with_name("format_1.duckdb")))

    def renamed(table: str) -> str | None:
        return table.replace("marts", BASELINE, 1) if table.startswith("marts.") else None

    _extract(copy, renamed, database)
    files.replace(Path(shutil.copy(database, copy)), warehouse.history)
    warehouse.history.chmod(files.PRIVATE)


def _to_keep(publication: Publication) -> Mapping[str, str]:
    """What history takes from a build that passed, and under which names."""
    kept = {table: table for table in (*HISTORY, *publication.snapshots)}
    kept |= {table: f"{BASELINE}.{name}" for table, name in publication.baselines.items()}
    return kept | {"quality.models": f"{BASELINE}.vouch_models"}


def _same(is_wanted: Callable[[str], bool]) -> Callable[[str], str | None]:
    return lambda table: table if is_wanted(table) else None


def _extract(
    source: Path, name_of: Callable[[str], str | None], target: Path, keep_views: bool = False
) -> None:
    """Copy each table of the source that is given a name, as `schema.table`."""
    with connect() as connection:
        connection.execute(f"attach {literal(source)} as work (read_only)")
        connection.execute(
            f"attach {literal(target)} as copy (storage_version '{STORAGE_VERSION}')"
        )
        connection.execute("use copy")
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
        connection.execute("checkpoint copy")
    if _log(target).exists():
        raise Refusal(
            f"{target.name} could not be written whole. Check the free space on the disk."
        )


def _log(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
