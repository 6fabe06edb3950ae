"""`vouch status`. It takes no lock and changes nothing, so it also answers during a build."""

from pathlib import Path

from vouch.core.checks import Result, Verdict
from vouch.core.project import Project
from vouch.core.status import WarehouseStatus
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import FILE_ERRORS
from vouch.loading import withdrawals
from vouch.publish.duckdb import latest_file
from vouch.quality.outcome import last_run, read_outcome
from vouch.quality.store import open_store
from vouch.workflows.state import State


def read_status(warehouse: Warehouse, project: Project) -> WarehouseStatus:
    warehouse.require(warehouse.path)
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
        or bool(published and not warehouse.published.exists()),
        is_building=warehouse.in_progress.exists(),
        losses=state.losses(),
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
