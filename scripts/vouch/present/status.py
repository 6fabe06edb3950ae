"""What `vouch status` prints."""

from collections.abc import Iterator
from datetime import datetime

from vouch.core.deliveries import Delivery, DeliveryState
from vouch.core.status import WarehouseStatus
from vouch.present.documents import result_document
from vouch.present.figures import counted, listed
from vouch.present.layout import sections, wrapped
from vouch.present.results import describe_blockers
from vouch.present.steps import Step, describe_steps, ways_out
from vouch.present.wording import Commands, blockers

LISTED_DELIVERIES = 12


def describe_status(status: WarehouseStatus, commands: Commands) -> str:
    ways = _ways_out(status, commands)
    return sections(
        describe_blockers(blockers(status.blockers)),
        [] if status.target else list(_deliveries(status)),
        list(_summary(status)),
        describe_steps(ways) if ways else f"Next, {next_step(status, commands)}",
    )


def status_document(status: WarehouseStatus) -> dict[str, object]:
    withdrawals = {number: vars(entry) for number, entry in status.withdrawals.items()}
    return {
        "published_at": status.published_at,
        "built_at": status.built_at,
        "verdict": status.verdict,
        "blockers": list(map(result_document, status.blockers)),
        "losses": status.losses,
        "next": next_step(status, Commands()),
        "deliveries": [
            {
                "number": delivery.number,
                "state": status.states[delivery.number],
                "loaded_at": delivery.loaded_at,
                "files": [
                    {"table": f.table, "file": f.file, "rows": f.rows} for f in delivery.files
                ],
                "withdrawal": withdrawals.get(delivery.number),
            }
            for delivery in status.deliveries
        ],
    }


def next_step(status: WarehouseStatus, commands: Commands) -> str:
    build = commands.line("build")
    if status.losses:
        return "bring back what is missing."
    if status.is_building:
        return f"wait for the build. If none is running, run `{build}`."
    if status.needs_build:
        return f"run `{build}`."
    if ways := _ways_out(status, commands):
        return " ".join(f"{step.purpose}: `{step.command}`." for step in ways)
    if not _takes_files(status, commands):
        return f"run `{build}` when the sources or the models change."
    return f"run `{commands.line('build', '--data', 'DIR')}` when the next delivery arrives."


def _ways_out(status: WarehouseStatus, commands: Commands) -> list[Step]:
    if status.losses or status.is_building or status.needs_build or not status.blockers:
        return []
    takes_files = _takes_files(status, commands)
    held = [n for n, state in status.states.items() if takes_files and state is DeliveryState.HELD]
    return list(ways_out(blockers(status.blockers), commands, takes_files=takes_files, held=held))


def _takes_files(status: WarehouseStatus, commands: Commands) -> bool:
    return not status.target and "--demo" not in commands.options


def _summary(status: WarehouseStatus) -> Iterator[str]:
    published = f"since {_moment(status.published_at)}" if status.published_at else "nothing yet"
    remark = ", with rows of a withdrawn delivery" if status.shows_withdrawn_rows else ""
    if target := status.target:
        yield f"Project       {target.project}, target {target.name}"
    yield f"Published     {published}{remark}"
    if status.built_at:
        yield f"Latest build  {status.verdict} at {_moment(status.built_at)}"
    if status.is_building:
        yield "A build is running, or the last one was cut short."
    yield from status.losses


def _deliveries(status: WarehouseStatus) -> Iterator[str]:
    """The latest ones, and any earlier one that is held or withdrawn."""
    settled = (DeliveryState.PUBLISHED, DeliveryState.SUPERSEDED)
    earlier = status.deliveries[:-LISTED_DELIVERIES]
    hidden = {delivery.number for delivery in earlier if status.states[delivery.number] in settled}
    yield f"Delivery  {'State':<10}  {'Loaded':<20}  {'Rows':>10}  Tables"
    if hidden:
        earlier_ones = counted(len(hidden), "earlier one is", "earlier ones are")
        yield f"{'':>8}  {earlier_ones} published or superseded; --json lists them all."
    for delivery in (d for d in status.deliveries if d.number not in hidden):
        rows = sum(file.rows for file in delivery.files)
        yield (
            f"{delivery.number:>8}  {status.states[delivery.number]:<10}  "
            f"{_moment(delivery.loaded_at)}  {rows:>10,}  {_tables(delivery)}"
        )
        if entry := status.withdrawals.get(delivery.number):
            yield wrapped(f"by {entry.by} at {_moment(entry.at)}: {entry.reason}", 10)


def _tables(delivery: Delivery) -> str:
    names = list(dict.fromkeys(file.table for file in delivery.files))
    shown = text if len(text := listed(names, 2)) <= 24 or not names[1:] else f"{len(names)} tables"
    is_delta = any(file.is_delta for file in delivery.files)
    return shown + (" (delta)" if is_delta else "")


def _moment(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
