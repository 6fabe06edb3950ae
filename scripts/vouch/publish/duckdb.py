"""Moves a finished build into place: its history, work file, report and, if it passed, marts."""

from collections.abc import Iterable
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect

PUBLISHED = ("marts.%", "quality.%")
HISTORY = ("quality.runs", "quality.results", "quality.measurements")
SNAPSHOTS = ("quality.%_restatements",)
# Analysts' tools lag, and DuckDB 1.5 cannot open a file in a later format.
STORAGE_VERSION = "v1.5.0"


def hand_over(
    built: Path, report: str, warehouse: Warehouse, *, passed: bool, keep_views: bool = False
) -> None:
    """Every file is complete before the first is moved, so a full disk changes nothing.

    `keep_views` is for a build whose views read files, and not the work file's other tables.
    """
    with connect(built) as connection:
        connection.execute("checkpoint")
    history = _extract(built, HISTORY, built.with_name("history.duckdb"))
    # A snapshot records what was published, so a held build leaves it as it was.
    if passed or warehouse.history.exists():
        _extract(built if passed else warehouse.history, SNAPSHOTS, history)
    history.chmod(files.PRIVATE)
    built.chmod(files.PRIVATE)
    moves = {history: warehouse.history, built: warehouse.work}
    if passed:
        published = _extract(built, PUBLISHED, built.with_name("published.duckdb"), keep_views)
        moves[published] = warehouse.published
    built.with_name("report.html").write_text(report, encoding="utf-8")
    moves[built.with_name("report.html")] = warehouse.report
    for source, target in moves.items():
        # A log left by a tool that wrote to the old file would be replayed into the new one.
        _log(target).unlink(missing_ok=True)
        files.replace(source, target)


def _extract(built: Path, patterns: Iterable[str], target: Path, keep_views: bool = False) -> Path:
    with connect() as connection:
        connection.execute(f"attach {literal(built)} as work (read_only)")
        connection.execute(
            f"attach {literal(target)} as copy (storage_version '{STORAGE_VERSION}')"
        )
        connection.execute("use copy")
        for pattern in patterns:
            tables = connection.execute(
                "select table_schema, table_name, view_definition from information_schema.tables "
                "left join information_schema.views "
                "using (table_catalog, table_schema, table_name) "
                "where table_catalog = 'work' and table_schema || '.' || table_name like ?",
                [pattern],
            ).fetchall()
            for schema, table, view in tables:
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
    return target


def _log(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
