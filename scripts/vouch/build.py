"""`vouch build`: load, build, gate, publish."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from vouch import waivers
from vouch.catalog import Table, read_tables
from vouch.clock import stamp
from vouch.dbt_runner import Dbt
from vouch.dbt_worker import standing_by
from vouch.errors import Refusal
from vouch.notify import notify
from vouch.outcome import Outcome, last_run_at, read_outcome
from vouch.progress import say
from vouch.project import Project
from vouch.publish import hand_over
from vouch.raw_zone import LoadReport, RawZone
from vouch.report.page import render
from vouch.sql import connect
from vouch.warehouse import Warehouse


@dataclass(frozen=True)
class Build:
    project: Project
    warehouse: Warehouse
    now: datetime
    data: Path | None = None
    demo: bool = False
    target: str | None = None

    def run(self) -> Outcome:
        if not (self.data or self.demo or self.warehouse.contents()):
            raise self._nothing_loaded()
        tables = read_tables(self.project.path)
        with self.warehouse.locked():
            self.warehouse.claim("demo" if self.demo else "deliveries")
            with self.warehouse.scratch() as scratch:
                # Views remember their database's name, so it is built under its final one.
                database = scratch / self.warehouse.work.name
                if self.warehouse.history.exists():
                    shutil.copyfile(self.warehouse.history, database)
                raw = RawZone(self.warehouse.raw, tables)
                self._refuse_backward_clock(raw, database)
                dbt = warehouse_dbt(self.project, self.warehouse, scratch, self.now, self.target)
                with standing_by(dbt) as run_dbt:
                    self._load(raw)
                    self._open_raw(tables, database)
                    say("Building and checking")
                    run_dbt(leaving_out(absent_domains(self.warehouse, tables)))
                outcome = read_outcome(database)
                passed = outcome.verdict == "passed"
                report = render(database, self.warehouse.proofs, is_published=passed)
                hand_over(database, report, self.warehouse, passed=passed)
            notify(outcome, self.warehouse)
        return outcome

    def _refuse_backward_clock(self, raw: RawZone, database: Path) -> None:
        moments = [delivery.loaded_at for delivery in raw.deliveries()]
        if database.exists():
            moments.append(last_run_at(database))
        if moments and self.now < max(moments):
            raise Refusal(
                f"The clock reads {stamp(self.now)}, but this warehouse was last used at "
                f"{stamp(max(moments))}. Correct the clock or --as-of: time cannot run backwards."
            )

    def _load(self, raw: RawZone) -> None:
        folder = self.project.path / "seeds" / "demo" if self.demo else self.data
        if folder is None:
            return
        say("Loading the demo's seeds" if self.demo else f"Loading {folder}")
        report = raw.load(folder, self.now)
        if self.demo and len(raw.deliveries()) > 1:
            # Edited seeds replace the demo. They are not a second delivery.
            shutil.rmtree(self.warehouse.raw)
            report = raw.load(folder, self.now)
        _announce(report)

    def _open_raw(self, tables: list[Table], database: Path) -> None:
        """Give dbt the raw tables of each domain that has data."""
        absent = absent_domains(self.warehouse, tables)
        present = [table for table in tables if table.domain not in absent]
        if not present:
            raise self._nothing_loaded()
        with connect(database) as connection:
            RawZone(self.warehouse.raw, present).create_views(connection, "raw")

    def _nothing_loaded(self) -> Refusal:
        return Refusal(
            f"Nothing is loaded in {self.warehouse.path}. Give --data DIR, or try --demo."
        )


def warehouse_dbt(
    project: Project, warehouse: Warehouse, folder: Path, now: datetime | None, target: str | None
) -> Dbt:
    """dbt on the work file in `folder`. The path is relative, so one parse serves every folder."""
    checked_waivers = warehouse.dbt_files / warehouse.waivers.name
    granted = waivers.read(warehouse.waivers)
    # Left alone while it is right, so that `vouch test` keeps what it compiled.
    if not checked_waivers.exists() or waivers.read(checked_waivers) != granted:
        waivers.write(checked_waivers, granted)
    environment = {
        "VOUCH_DATABASE": warehouse.work.name,
        "VOUCH_AS_OF": stamp(now) if now else "",
        "VOUCH_PAYLOAD_DAYS": "" if (days := warehouse.payload_days()) is None else str(days),
        "VOUCH_WAIVERS": str(checked_waivers),
    }
    return Dbt(project, warehouse.dbt_files, target, environment, folder)


def absent_domains(warehouse: Warehouse, tables: list[Table]) -> set[str]:
    deliveries = RawZone(warehouse.raw, tables).deliveries()
    loaded = {file.table for delivery in deliveries for file in delivery.files}
    return {table.domain for table in tables} - {t.domain for t in tables if t.name in loaded}


def leaving_out(domains: set[str]) -> list[str]:
    return [word for domain in sorted(domains) for word in ("--exclude", f"tag:{domain}")]


def _announce(report: LoadReport) -> None:
    if report.delivery:
        files = report.delivery.files
        rows = sum(file.rows for file in files)
        say(f"  delivery {report.delivery.number}: {rows:,} rows from {len(files)} file(s)")
    if report.unchanged:
        say(f"  already current: {', '.join(report.unchanged)}")
    for note in report.notes:
        say(f"  {note}")
