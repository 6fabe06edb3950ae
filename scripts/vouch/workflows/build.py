"""`vouch build`: load, build, gate, publish."""

import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from vouch.core.checks import Verdict
from vouch.core.clock import stamp
from vouch.core.errors import Refusal
from vouch.core.outcome import Outcome
from vouch.core.progress import say
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.worker import Worker, standing_by
from vouch.engines import spark as spark_sql
from vouch.engines.duckdb import connect
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import LoadReport, RawZone
from vouch.present.notify import notify
from vouch.publish import spark
from vouch.publish.duckdb import hand_over, restore_baseline
from vouch.quality.outcome import last_run, read_outcome, read_publication
from vouch.workflows.report import report_page
from vouch.workflows.warehouse_dbt import absent_domains, leaving_out, opened, warehouse_dbt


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
        with opened(self.warehouse):
            self.warehouse.claim("demo" if self.demo else "deliveries")
            with self.warehouse.scratch() as scratch:
                # Views remember their database's name, so it is built under its final one.
                database = scratch / self.warehouse.work.name
                if self.warehouse.history.exists():
                    shutil.copyfile(self.warehouse.history, database)
                    if self.warehouse.published.exists():
                        restore_baseline(self.warehouse, database)
                on_spark = spark.is_spark(self.project, self.target)
                outcome = self._on_spark(database) if on_spark else self._on_duckdb(database)
            notify(outcome, self.warehouse)
        return outcome

    def _on_duckdb(self, database: Path) -> Outcome:
        dbt = warehouse_dbt(self.project, self.warehouse, database.parent, self.now, self.target)
        with standing_by(dbt) as worker:
            self._open_raw(database)
            self._build(worker)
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
            engine.open(raw.queries(spark_sql.quoted, spark_sql.parquet))
            self._build(worker)
            build, outcome = engine.close(), read_outcome(database)
            with engine.publishing(build, passed=outcome.verdict is Verdict.PASSED):
                self._hand_over(database, outcome, keep_views=True)
        return outcome

    def _open_raw(self, database: Path) -> RawZone:
        """Load what is new, and give the work file the raw tables of each domain that has data."""
        tables = read_tables(self.project.path)
        raw = RawZone(self.warehouse.raw, tables)
        self._refuse_backward_clock(raw, database)
        self._load(raw)
        absent = absent_domains(self.warehouse, self.project)
        present = RawZone(raw.path, [table for table in tables if table.domain not in absent])
        if not present.tables:
            raise self._nothing_loaded()
        with connect(database) as connection:
            present.create_views(connection, "raw")
        return present

    def _build(self, worker: Worker) -> None:
        say("Building and checking")
        absent = absent_domains(self.warehouse, self.project)
        settings = {"VOUCH_BUILD_PAST_FAILURES": "true", "VOUCH_LEFT_OUT_TAGS": " ".join(absent)}
        worker.build(leaving_out(absent), settings)

    def _hand_over(self, database: Path, outcome: Outcome, *, keep_views: bool = False) -> None:
        passed = outcome.verdict is Verdict.PASSED
        report = report_page(database, self.warehouse.proofs, is_published=passed)
        publication = read_publication(database) if passed else None
        hand_over(database, report, self.warehouse, publication, keep_views=keep_views)

    def _refuse_backward_clock(self, raw: RawZone, database: Path) -> None:
        moments = [delivery.loaded_at for delivery in raw.deliveries()]
        if database.exists():
            moments.append(last_run(database).run_at)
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


def _announce(report: LoadReport) -> None:
    if report.delivery:
        files = report.delivery.files
        rows = sum(file.rows for file in files)
        say(f"  delivery {report.delivery.number}: {rows:,} rows from {len(files)} file(s)")
    if report.unchanged:
        say(f"  already current: {', '.join(report.unchanged)}")
    for note in report.notes:
        say(f"  {note}")
