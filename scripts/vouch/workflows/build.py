"""`vouch build`: load, build, gate, publish."""

import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from vouch.core.checks import Verdict
from vouch.core.errors import Refusal
from vouch.core.outcome import Outcome
from vouch.core.progress import say
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.worker import Worker, standing_by
from vouch.engines import spark as spark_sql
from vouch.engines.duckdb import connect
from vouch.loading.raw_zone import LoadReport
from vouch.present.notify import notify
from vouch.publish import spark
from vouch.publish.baseline import adopt_published
from vouch.publish.copying import create_empty
from vouch.publish.duckdb import hand_over
from vouch.quality.builds import record_builds
from vouch.quality.outcome import read_outcome, read_publication
from vouch.workflows.report import report_page
from vouch.workflows.state import State
from vouch.workflows.warehouse_dbt import (
    absent_domains,
    leaving_out,
    opened,
    present_tables,
    warehouse_dbt,
)
from vouch.workflows.withdraw import rebuild_baseline


@dataclass(frozen=True)
class Build:
    project: Project
    warehouse: Warehouse
    now: datetime
    data: Path | None = None
    demo: bool = False
    target: str | None = None
    is_delta: bool = False
    new_history: bool = False

    def run(self) -> Outcome:
        warehouse = self.warehouse
        if not (self.data or self.demo or warehouse.contents()):
            raise self._nothing_loaded()
        with opened(warehouse):
            state = State.read(warehouse, self.project)
            if losses := state.losses(accept_lost_history=self.new_history):
                raise Refusal("\n".join(losses))
            state.refuse_wrong_clock(self.now)
            warehouse.claim("demo" if self.demo else "deliveries")
            with warehouse.scratch() as scratch:
                database = self._start_from_history(state, scratch)
                on_spark = spark.is_spark(self.project, self.target)
                outcome = (self._on_spark if on_spark else self._on_duckdb)(state, database)
            warehouse.expect(warehouse.history, warehouse.waivers)
            notify(outcome, warehouse)
        return outcome

    def _start_from_history(self, state: State, scratch: Path) -> Path:
        # Views remember their database's name, so it is built under its final one.
        database = scratch / self.warehouse.work.name
        if self.warehouse.history.exists():
            shutil.copyfile(self.warehouse.history, database)
        else:
            create_empty(database)
        if self.warehouse.published.exists():
            adopt_published(self.warehouse, database)
        if state.last_published and state.timeline.rests_on_withdrawn(state.last_published):
            rebuild_baseline(self.project, state, database)
        return database

    def _on_duckdb(self, state: State, database: Path) -> Outcome:
        dbt = warehouse_dbt(self.project, state, database.parent, self.now, self.target)
        with standing_by(dbt) as worker:
            state = self._load(state, database)
            self._build(worker, state)
        outcome = read_outcome(database)
        self._hand_over(state, database, outcome)
        return outcome

    def _on_spark(self, state: State, database: Path) -> Outcome:
        warehouse = self.warehouse
        spark.refuse_unfit(warehouse)
        warehouse.spark.mkdir(exist_ok=True)
        dbt = warehouse_dbt(self.project, state, warehouse.spark, self.now, self.target)
        schema = {"VOUCH_WORK_SCHEMA": spark.work_prefix(warehouse)}
        dbt = replace(dbt, environment={**dbt.environment, **schema})
        with standing_by(dbt, log=warehouse.dbt_files / "spark.log") as worker:
            state = self._load(state, database)
            say(f"Starting Spark\n  {spark.GAPS}")
            views = state.raw.views(state.timeline, self.now)
            views = replace(views, quote=spark_sql.quoted, read=spark_sql.parquet)
            engine = spark.Spark(warehouse, database, worker.execute)
            engine.open(
                {table.name: views.query(table) for table in present_tables(state.timeline)}
            )
            self._build(worker, state)
            build, outcome = engine.close(), read_outcome(database)
            with engine.publishing(build, passed=outcome.verdict is Verdict.PASSED):
                self._hand_over(state, database, outcome, keep_views=True)
        return outcome

    def _load(self, state: State, database: Path) -> State:
        """Load what is new, and give the work file the raw tables of each domain that has data."""
        raw, folder = state.raw, self.project.path / "seeds" / "demo" if self.demo else self.data
        if folder:
            say("Loading the demo's seeds" if self.demo else f"Loading {folder}")
            report = raw.load(folder, self.now, is_delta=self.is_delta)
            if self.demo and len(raw.numbers()) > 1:
                # Edited seeds replace the demo. They are not a second delivery.
                shutil.rmtree(self.warehouse.raw)
                report = raw.load(folder, self.now)
            _announce(report)
            state = replace(state, timeline=raw.timeline()) if report.delivery else state
        if not (tables := present_tables(state.timeline)):
            raise self._nothing_loaded()
        with connect(database) as connection:
            raw.views(state.timeline, self.now).create(connection, "raw", tables)
        return state

    def _build(self, worker: Worker, state: State) -> None:
        say("Building and checking")
        absent = absent_domains(state.timeline)
        settings = {"VOUCH_BUILD_PAST_FAILURES": "true", "VOUCH_LEFT_OUT_TAGS": " ".join(absent)}
        worker.build(leaving_out(absent), settings)

    def _hand_over(
        self, state: State, database: Path, outcome: Outcome, *, keep_views: bool = False
    ) -> None:
        passed, timeline = outcome.verdict is Verdict.PASSED, state.timeline
        record_builds(database, state.builds, timeline.last_number, timeline.withdrawn)
        report = report_page(database, self.warehouse.proofs, self.warehouse, is_published=passed)
        publication = read_publication(database) if passed else None
        hand_over(database, report, self.warehouse, publication, keep_views=keep_views)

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
