"""`vouch status`. It takes no lock and changes nothing, so it also answers during a build."""

from dataclasses import replace
from datetime import UTC
from pathlib import Path

from vouch.core.checks import Result, Verdict
from vouch.core.location import Location
from vouch.core.project import Project
from vouch.core.status import WarehouseStatus
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import FILE_ERRORS
from vouch.loading import withdrawals
from vouch.publish.duckdb import latest_file
from vouch.publish.project_store import ProjectStore
from vouch.quality.outcome import last_run, read_outcome
from vouch.quality.store import open_store
from vouch.workflows.locate import find_warehouse
from vouch.workflows.server import open_server
from vouch.workflows.state import State


def read_status(location: Location) -> WarehouseStatus:
    project, warehouse = find_warehouse(location)
    with open_server(location) as store:
        if store:
            return _on_server(store, warehouse, project)
    warehouse.require(warehouse.path)
    return _in_folder(warehouse, project)


def _on_server(store: ProjectStore, warehouse: Warehouse, project: Project) -> WarehouseStatus:
    """The server knows what is published, whichever machine built it and however that ended."""
    builds = [run for run in store.runs() if run["is_published"] is not None]
    published = [run["run_at"].replace(tzinfo=UTC) for run in builds if run["is_published"]]
    status = replace(
        _in_folder(warehouse, project),
        published_at=published[-1] if published else None,
        target=store.target,
    )
    history = latest_file(warehouse, warehouse.history)
    if not builds:
        return replace(status, built_at=None, verdict=None, blockers=[], needs_build=True)
    if history.exists() and last_run(history).run_id == builds[-1]["run_id"]:
        return status
    # Its findings are in another folder.
    built_at, verdict = builds[-1]["run_at"].replace(tzinfo=UTC), Verdict(builds[-1]["verdict"])
    needs_build = verdict is not Verdict.PASSED
    return replace(status, built_at=built_at, verdict=verdict, blockers=[], needs_build=needs_build)


def _in_folder(warehouse: Warehouse, project: Project) -> WarehouseStatus:
    history = latest_file(warehouse, warehouse.history)
    state = State.read(warehouse, project, history)
    timeline, published = state.timeline, state.last_published
    latest = state.builds[-1] if state.builds else None
    verdict = last_run(history).verdict if latest else None
    is_held = verdict not in (None, Verdict.PASSED)
    return WarehouseStatus(
        published_at=published.run_at if published else None,
        built_at=latest.run_at if latest else None,
        verdict=verdict,
        blockers=_blockers(latest_file(warehouse, warehouse.work), history) if is_held else [],
        deliveries=timeline.deliveries,
        states=timeline.states(state.builds),
        withdrawals=withdrawals.in_force(state.raw.withdrawals),
        shows_withdrawn_rows=bool(published and timeline.rests_on_withdrawn(published)),
        needs_build=not latest
        or (latest.last_delivery, latest.withdrawn) != (timeline.last_number, timeline.withdrawn)
        or (is_held and _is_newer(warehouse.waivers, history))
        or bool(published and not (warehouse.published.exists() or warehouse.is_on_server())),
        is_building=warehouse.in_progress.exists(),
        losses=state.losses(),
        target=warehouse.target(),
    )


def _blockers(work: Path, history: Path) -> list[Result]:
    """Only the work file has the findings, and another tool may hold it, or a restore lack it."""
    try:
        results = read_outcome(work).results
    except FILE_ERRORS:
        with open_store(history) as store:
            results = [Result.from_row(row) for row in store.rows("from quality.latest_results")]
    return [result for result in results if result.blocks]


def _is_newer(file: Path, other: Path) -> bool:
    return file.exists() and file.stat().st_mtime > other.stat().st_mtime
