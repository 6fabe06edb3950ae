"""`vouch build`: load, build, gate, publish."""

import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from vouch.core.clock import stamp
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.runner import Dbt
from vouch.dbt_bridge.worker import Worker, standing_by
from vouch.engines.duckdb import connect
from vouch.loading.catalog import Table, read_tables
from vouch.loading.raw_zone import LoadReport, RawZone
from vouch.present.notify import notify
from vouch.present.report.page import render
from vouch.publish import spark
from vouch.publish.duckdb import hand_over
from vouch.quality import waivers
from vouch.quality.outcome import Outcome, last_run_at, read_outcome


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
        with self.warehouse.locked():
            self.warehouse.claim("demo" if self.demo else "deliveries")
            with self.warehouse.scratch() as scratch:
                # Views remember their database's name, so it is built under its final one.
                database = scratch / self.warehouse.work.name
                if self.warehouse.history.exists():
                    shutil.copyfile(self.warehouse.history, database)
                on_spark = spark.is_spark(self.project, self.target)
                outcome = self._on_spark(database) if on_spark else self._on_duckdb(database)
            notify(outcome, self.warehouse)
        return outcome

    def _on_duckdb(self, database: Path) -> Outcome:
        dbt = warehouse_dbt(self.project, self.warehouse, database.parent, self.now, self.target)
        with standing_by(dbt) as worker:
            self._build(worker, self._open_raw(database))
        outcome = read_outcome(database)
        self._hand_over(database, outcome)
        return outcome

    def _on_spark(self, database: Path) -> Outcome:
        warehouse = self.warehouse
        spark.refuse_unfit(warehouse)
        warehouse.spark.mkdir(exist_ok=True)
        dbt = warehouse_dbt(self.project, warehouse, warehouse.spark, self.now, self.target)
        schema = {"VOUCH_WORK_SCHEMA": spark.work_prefix(warehouse)}
        dbt = replace(dbt, environment={**dbt.environment, **schema})
        with standing_by(dbt, log=warehouse.dbt_files / "spark.log") as worker:
            raw, engine = self._open_raw(database), spark.Spark(warehouse, database, worker.execute)
            say(f"Starting Spark\n  {spark.GAPS}")
            engine.open(raw)
            self._build(worker, raw)
            build, outcome = engine.close(), read_outcome(database)
            with engine.publishing(build, passed=outcome.verdict == "passed"):
                self._hand_over(database, outcome, keep_views=True)
        return outcome

    def _open_raw(self, database: Path) -> RawZone:
        """Load what is new, and give the work file the raw tables of each domain that has data."""
        tables = read_tables(self.project.path)
        raw = RawZone(self.warehouse.raw, tables)
        self._refuse_backward_clock(raw, database)
        self._load(raw)
        absent = absent_domains(self.warehouse, tables)
        present = RawZone(raw.path, [table for table in tables if table.domain not in absent])
        if not present.tables:
            raise self._nothing_loaded()
        with connect(database) as connection:
            present.create_views(connection, "raw")
        return present

    def _build(self, worker: Worker, raw: RawZone) -> None:
        say("Building and checking")
        domains = {table.domain for table in read_tables(self.project.path)}
        worker.build(leaving_out(domains - {table.domain for table in raw.tables}))

    def _hand_over(self, database: Path, outcome: Outcome, *, keep_views: bool = False) -> None:
        passed = outcome.verdict == "passed"
        report = render(database, self.warehouse.proofs, is_published=passed)
        hand_over(database, report, self.warehouse, passed=passed, keep_views=keep_views)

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

    def _nothing_loaded(self) -> Refusal:
        return Refusal(
            f"Nothing is loaded in {self.warehouse.path}. Give --data DIR, or try --demo."
        )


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
