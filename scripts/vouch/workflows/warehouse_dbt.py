"""How every command opens a warehouse, and how dbt is run on one."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from vouch.core.clock import stamp
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.sql import literal
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge import package
from vouch.dbt_bridge.runner import Dbt
from vouch.engines.duckdb import connect, rows
from vouch.loading.catalog import Table
from vouch.loading.timeline import Timeline
from vouch.publish.duckdb import finish_hand_over
from vouch.quality import waivers
from vouch.workflows.state import State


@contextmanager
def opened(warehouse: Warehouse) -> Iterator[None]:
    """Locked, and with its files agreeing on what was published, even after a kill."""
    with warehouse.locked():
        finish_hand_over(warehouse)
        yield


def require_fit(project: Project, warehouse: Warehouse) -> None:
    """Refuse another project's deliveries, and a package that is not this command's."""
    if any(warehouse.raw.glob("[0-9]*")) and warehouse.recipient() != recipient_name(project):
        own = "vouch's own project"
        raise warehouse.taken_by(warehouse.recipient() or own, recipient_name(project) or own)
    if not project.is_vouch:
        package.require(project)


def recipient_name(project: Project) -> str | None:
    return None if project.is_vouch else project.name


def prepare_work_file(state: State) -> None:
    """The work file's raw views name their files in full, so that they work from any folder."""
    warehouse = state.warehouse
    with connect(warehouse.work, read_only=True) as connection:
        if not rows(connection, "from duckdb_tables() where table_name = 'latest_results'"):
            raise Refusal(
                f"An earlier vouch built {warehouse.work}, and today's checks do not fit its "
                "models. Run `vouch build` first."
            )
        views = rows(
            connection, "select view_name, sql from duckdb_views() where schema_name = 'raw'"
        )
    here = literal(glob.escape(f"{warehouse.raw}/")).removesuffix("'")
    moved = {v["view_name"] for v in views if "read_parquet" in v["sql"] and here not in v["sql"]}
    if tables := [table for table in state.raw.tables if table.name in moved]:
        with connect(warehouse.work) as connection:
            connection.execute("begin")
            state.raw.views(state.timeline.as_in(state.builds[-1])).create(
                connection, "raw", tables
            )
            connection.execute("commit")


def warehouse_dbt(
    project: Project, state: State, folder: Path, now: datetime | None, target: str | None
) -> Dbt:
    """dbt on the work file in `folder`. The path is relative, so one parse serves every folder."""
    warehouse = state.warehouse
    checked_waivers = _checked_waivers(warehouse, project.path / "seeds" / "waivers.csv")
    environment = {
        "VOUCH_DATABASE": warehouse.work.name,
        "VOUCH_AS_OF": stamp(now) if now else "",
        "VOUCH_PAYLOAD_DAYS": "" if (days := warehouse.payload_days()) is None else str(days),
        "VOUCH_WAIVERS": str(checked_waivers),
        "VOUCH_PUBLISHES": "true",
        "VOUCH_IGNORED_RUNS": " ".join(map(str, state.ignored_runs(now))),
    }
    return Dbt(project, warehouse.dbt_files, target, environment, folder)


def gate_variables(warehouse: Warehouse) -> dict[str, object]:
    """What the package needs to know when it runs in another project's database."""
    waivers_file = str(_checked_waivers(warehouse))
    return {"vouch_publishes": True, "vouch_lists_builds": True, "vouch_waivers_file": waivers_file}


def _checked_waivers(warehouse: Warehouse, *others: Path) -> Path:
    """One plain file with the waivers of all these, however a spreadsheet saved them."""
    checked = warehouse.dbt_files / warehouse.waivers.name
    granted = [
        {name: waiver[name] for name in waivers.COLUMNS}
        for file in (*others, warehouse.waivers)
        for waiver in waivers.read(file)
    ]
    # Left alone while it is right, so that `vouch test` keeps what it compiled.
    if not checked.exists() or waivers.read(checked) != granted:
        waivers.write(checked, granted)
    return checked


def absent_domains(timeline: Timeline) -> set[str]:
    domains = {table.domain for table in timeline.tables}
    return domains - {table.domain for table in timeline.tables if timeline.files(table)}


def present_tables(timeline: Timeline) -> list[Table]:
    """All the tables of each domain that has data."""
    absent = absent_domains(timeline)
    return [table for table in timeline.tables if table.domain not in absent]


def leaving_out(domains: set[str]) -> list[str]:
    return [word for domain in sorted(domains) for word in ("--exclude", f"tag:{domain}")]
