"""What `vouch status` prints."""

from collections.abc import Iterator
from datetime import datetime

from vouch.core.deliveries import Delivery, DeliveryState
from vouch.core.status import WarehouseStatus
from vouch.present.documents import result_document
from vouch.present.terminal import can_be_waived, describe_blockers

LISTED_DELIVERIES = 15


def describe_status(status: WarehouseStatus) -> str:
    sections = [
        "\n".join(_summary(status)),
        "\n".join(describe_blockers(status.blockers)).strip("\n"),
        "" if status.target else "\n".join(_deliveries(status)),
        f"Next: {next_step(status)}",
    ]
    return "\n\n".join(filter(None, sections))


def status_document(status: WarehouseStatus) -> dict[str, object]:
    withdrawals = {number: vars(entry) for number, entry in status.withdrawals.items()}
    return {
        "published_at": status.published_at,
        "built_at": status.built_at,
        "verdict": status.verdict,
        "blockers": list(map(result_document, status.blockers)),
        "losses": status.losses,
        "next": next_step(status),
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


def next_step(status: WarehouseStatus) -> str:
    who = "--by NAME --reason TEXT"
    if status.losses:
        return "bring back what is missing."
    if status.is_building:
        return "wait for the build. If none is running, run `vouch build`."
    if status.needs_build:
        return "run `vouch build`."
    if status.target and not status.blockers:
        return "run `vouch build` when the sources or the models change."
    if not status.blockers:
        return "run `vouch build --data DIR` when the next delivery arrives."
    ways = [
        "correct the sources or the models, and run `vouch build`"
        if status.target
        else "deliver corrected files with `vouch build --data DIR`"
    ]
    if held := [n for n, state in status.states.items() if state is DeliveryState.HELD]:
        ways.append(f"take a delivery out with `vouch withdraw {held[0]} {who}`")
    if can_be_waived(status.blockers):
        ways.append(f"accept the findings with `vouch waive --all {who}`")
    return ",\n  or ".join(ways) + "."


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
        yield f"{len(hidden):>8} earlier ones are published or superseded; --json lists them all."
    for delivery in (d for d in status.deliveries if d.number not in hidden):
        rows = sum(file.rows for file in delivery.files)
        yield (
            f"{delivery.number:>8}  {status.states[delivery.number]:<10}  "
            f"{_moment(delivery.loaded_at)}  {rows:>10,}  {_tables(delivery)}"
        )
        if entry := status.withdrawals.get(delivery.number):
            yield f"{'':>8}  by {entry.by} at {_moment(entry.at)}: {' '.join(entry.reason.split())}"


def _tables(delivery: Delivery) -> str:
    names = list(dict.fromkeys(file.table for file in delivery.files))
    more = f" and {len(names) - 3} more" if names[3:] else ""
    is_delta = any(file.is_delta for file in delivery.files)
    return ", ".join(names[:3]) + more + (" (delta)" if is_delta else "")


def _moment(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
