"""How every command opens a warehouse, and how dbt is run on one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from vouch.core.clock import stamp
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.runner import Dbt
from vouch.engines.duckdb import connect
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone
from vouch.publish.duckdb import finish_hand_over
from vouch.quality import waivers


@contextmanager
def opened(warehouse: Warehouse) -> Iterator[None]:
    """Locked, and with its files agreeing on what was published, even after a kill."""
    with warehouse.locked():
        finish_hand_over(warehouse)
        yield


def follow_move(warehouse: Warehouse, project: Project) -> None:
    """The work file's raw views name their files in full, so that they work from any folder."""
    raw = RawZone(warehouse.raw, read_tables(project.path))
    with connect(warehouse.work, read_only=True) as connection:
        moved = raw.moved_views(connection, "raw")
    if moved:
        with connect(warehouse.work) as connection:
            connection.execute(";".join(["begin", *moved, "commit"]))


def warehouse_dbt(
    project: Project, warehouse: Warehouse, folder: Path, now: datetime | None, target: str | None
) -> Dbt:
    """dbt on the work file in `folder`. The path is relative, so one parse serves every folder."""
    checked_waivers = warehouse.dbt_files / warehouse.waivers.name
    granted = [
        {name: waiver[name] for name in waivers.COLUMNS}
        for file in (project.path / "seeds" / "waivers.csv", warehouse.waivers)
        for waiver in waivers.read(file)
    ]
    # Left alone while it is right, so that `vouch test` keeps what it compiled.
    if not checked_waivers.exists() or waivers.read(checked_waivers) != granted:
        waivers.write(checked_waivers, granted)
    environment = {
        "VOUCH_DATABASE": warehouse.work.name,
        "VOUCH_AS_OF": stamp(now) if now else "",
        "VOUCH_PAYLOAD_DAYS": "" if (days := warehouse.payload_days()) is None else str(days),
        "VOUCH_WAIVERS": str(checked_waivers),
        "VOUCH_PUBLISHES": "true",
    }
    return Dbt(project, warehouse.dbt_files, target, environment, folder)


def absent_domains(warehouse: Warehouse, project: Project) -> set[str]:
    tables = read_tables(project.path)
    deliveries = RawZone(warehouse.raw, tables).deliveries()
    loaded = {file.table for delivery in deliveries for file in delivery.files}
    return {table.domain for table in tables} - {t.domain for t in tables if t.name in loaded}


def leaving_out(domains: set[str]) -> list[str]:
    return [word for domain in sorted(domains) for word in ("--exclude", f"tag:{domain}")]
