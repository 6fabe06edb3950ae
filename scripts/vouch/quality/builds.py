"""The deliveries that each run of a warehouse was made from."""

from collections.abc import Collection, Sequence
from datetime import UTC
from itertools import accumulate
from pathlib import Path

from vouch.core.deliveries import Delivery, RecordedBuild
from vouch.core.warehouse import BUILDS, Warehouse
from vouch.engines.duckdb import connect, rows

_HAS = "from duckdb_tables() where schema_name || '.' || table_name = ?"


def read_builds(
    history: Path, warehouse: Warehouse, deliveries: Sequence[Delivery]
) -> list[RecordedBuild]:
    """Oldest first. Format 1 did not record a run's deliveries, so there they are worked out."""
    if not history.exists():
        return []
    with connect(history, read_only=True) as connection:
        if not rows(connection, _HAS, "quality.runs"):
            return []
        recorded = (
            f"left join {BUILDS} using (run_number)" if rows(connection, _HAS, BUILDS) else ""
        )
        runs = rows(connection, f"from quality.runs {recorded} order by run_number")
    passed = [run for run in runs if run["verdict"] == "passed"]
    if passed and passed[-1].get("last_delivery") is None and warehouse.published.exists():
        passed[-1]["last_delivery"] = _last_published(warehouse.published, deliveries)

    builds = []
    for run in runs:
        run_at = run["run_at"].replace(tzinfo=UTC)
        last = run.get("last_delivery")
        if last is None:
            last = max((d.number for d in deliveries if d.loaded_at <= run_at), default=0)
        withdrawn = frozenset(run.get("withdrawn") or ())
        builds.append(
            RecordedBuild(run["run_number"], run_at, run["verdict"] == "passed", last, withdrawn)
        )
    return builds


def record_builds(
    database: Path, earlier: Sequence[RecordedBuild], last_delivery: int, withdrawn: Collection[int]
) -> None:
    """After the hook has recorded this run."""
    with connect(database) as connection:
        (run,) = rows(connection, "select max(run_number) as number from quality.runs")
        # The numbers start again on a server whose database was made anew.
        earlier = [build for build in earlier if build.run_number < run["number"]]
        known = [(b.run_number, b.last_delivery, sorted(b.withdrawn)) for b in earlier]
        known.append((run["number"], last_delivery, sorted(withdrawn)))
        connection.execute(
            f"create schema if not exists {BUILDS.partition('.')[0]}; "
            f"create or replace table {BUILDS} as select n as run_number, d as last_delivery, "
            "w::integer[] as withdrawn "
            f"from (values {', '.join(map(str, known))}) as known (n, d, w)"
        )


def _last_published(published: Path, deliveries: Sequence[Delivery]) -> int | None:
    """Several deliveries can share a load time, but the ledger counts every row received."""
    with connect(published, read_only=True) as connection:
        (ledger,) = rows(connection, "select sum(received_rows) as total from quality.ledger")
    totals = accumulate(sum(file.rows for file in delivery.files) for delivery in deliveries)
    return next(
        (d.number for d, total in zip(deliveries, totals, strict=True) if total == ledger["total"]),
        None,
    )
