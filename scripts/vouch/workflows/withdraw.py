"""`vouch withdraw`, and the baseline of a warehouse that never received the delivery."""

from pathlib import Path

from vouch.core.deliveries import Withdrawal
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.runner import refuse_unrecorded
from vouch.engines.duckdb import connect
from vouch.loading import withdrawals
from vouch.loading.raw_zone import RawZone
from vouch.publish.baseline import replace_baseline
from vouch.quality.builds import read_builds
from vouch.quality.outcome import read_publication
from vouch.workflows.state import State
from vouch.workflows.warehouse_dbt import (
    absent_domains,
    leaving_out,
    opened,
    present_tables,
    warehouse_dbt,
)


def withdraw(warehouse: Warehouse, entry: Withdrawal) -> None:
    """The record changes in one step. The delivery itself may be damaged, so it is not read."""
    if not (entry.by.strip() and entry.reason.strip()):
        raise Refusal("A withdrawal needs a name after --by and a reason after --reason.")
    if target := warehouse.target():
        raise Refusal(f"{target.project} takes no deliveries, so there is none to withdraw.")
    warehouse.require(warehouse.raw)
    with opened(warehouse):
        raw = RawZone(warehouse.raw, [])
        builds = read_builds(warehouse.history, warehouse, [])
        last = max([0, *raw.numbers(), *(build.last_delivery for build in builds)])
        if not 1 <= entry.number <= last:
            raise Refusal(f"There is no delivery {entry.number}. `vouch status` lists them.")
        if (entry.number in withdrawals.in_force(raw.withdrawals)) != entry.is_undone:
            is_so = "not withdrawn" if entry.is_undone else "withdrawn already"
            raise Refusal(f"Delivery {entry.number} is {is_so}.")
        # The stamp's format keeps out an earlier vouch, which would not know of the withdrawal.
        warehouse.claim(warehouse.contents() or "deliveries")
        withdrawals.record(raw.withdrawals, entry)
        warehouse.expect(raw.withdrawals)


def rebuild_baseline(project: Project, state: State, database: Path) -> None:
    """The last publication holds withdrawn rows, so the models are built again without them."""
    timeline = state.timeline.as_published(state.builds)
    if not (state.last_published and present_tables(timeline)):
        replace_baseline(database, None, None)
        return
    say("Rebuilding the last publication without what was withdrawn")
    built, then = database.with_name("baseline") / database.name, state.last_published.run_at
    built.parent.mkdir()
    with connect(built) as connection:
        state.raw.views(timeline, then).create(connection, "raw", present_tables(timeline))
    dbt = warehouse_dbt(project, state, built.parent, then, target=None)
    models = ("--resource-type=seed", "--resource-type=model", "--no-write-json")
    refuse_unrecorded(dbt.run("build", *models, *leaving_out(absent_domains(timeline))))
    replace_baseline(database, built, read_publication(built))
