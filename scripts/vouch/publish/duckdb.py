"""Moves a finished build into place: if it passed its marts, then its work file and history."""

import shutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import HISTORY, Warehouse
from vouch.engines.duckdb import connect

# Analysts' tools lag, and DuckDB 1.5 cannot open a file in a later format.
STORAGE_VERSION = "v1.5.0"
_TABLES = """
    select table_schema, table_name, view_definition
    from information_schema.tables
    left join information_schema.views using (table_catalog, table_schema, table_name)
    where table_catalog = 'work'
"""


@dataclass(frozen=True)
class Publication:
    """What a build that passed hands over, each as `schema.table`."""

    marts: Collection[str]
    snapshots: Collection[str]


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
    # A snapshot records what was published, so a held build leaves it as it was.
    kept = {*HISTORY, *(publication.snapshots if publication else ())}
    _extract(built, kept.__contains__, history)
    if publication:
        _extract(
            built,
            lambda table: table in publication.marts or table.startswith("quality."),
            folder / warehouse.published.name,
            keep_views,
        )
    elif warehouse.history.exists():
        _extract(warehouse.history, lambda table: table not in HISTORY, history)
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


def _extract(
    source: Path, is_wanted: Callable[[str], bool], target: Path, keep_views: bool = False
) -> None:
    with connect() as connection:
        connection.execute(f"attach {literal(source)} as work (read_only)")
        connection.execute(
            f"attach {literal(target)} as copy (storage_version '{STORAGE_VERSION}')"
        )
        connection.execute("use copy")
        for schema, table, view in connection.execute(_TABLES).fetchall():
            if is_wanted(f"{schema}.{table}"):
                connection.execute(f"create schema if not exists {identifier('copy', schema)}")
                connection.execute(
                    view
                    if view and keep_views
                    else f"create table {identifier('copy', schema, table)} "
                    f"as from {identifier('work', schema, table)}"
                )
        connection.execute("checkpoint copy")
    if _log(target).exists():
        raise Refusal(
            f"{target.name} could not be written whole. Check the free space on the disk."
        )


def _log(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
