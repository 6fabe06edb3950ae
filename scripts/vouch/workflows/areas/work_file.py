"""A project that takes deliveries, built afresh in a copy of the history, on DuckDB or Spark."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.location import as_arguments
from vouch.core.progress import say
from vouch.dbt_bridge.worker import Worker, standing_by
from vouch.engines import spark as spark_sql
from vouch.engines.duckdb import connect
from vouch.publish import spark
from vouch.publish.baseline import adopt_published
from vouch.publish.copying import create_empty
from vouch.publish.descriptions import describe_marts
from vouch.publish.duckdb import hand_over
from vouch.quality.outcome import read_publication
from vouch.workflows.areas.base import Request, WorkArea
from vouch.workflows.state import State
from vouch.workflows.warehouse_dbt import (
    absent_domains,
    leaving_out,
    present_tables,
    recipient_name,
    require_fit,
    warehouse_dbt,
)
from vouch.workflows.withdraw import rebuild_baseline


def require(request: Request) -> None:
    project = request.project
    name = recipient_name(project) or "vouch's own project"
    if project.profiles:
        raise Refusal(f"{name} has its own profile, and takes no --profiles-dir.")
    if request.demo and not project.is_vouch:
        raise Refusal(f"{name} has no demo. Give --data DIR.")
    if target := request.warehouse.target():
        raise request.warehouse.taken_by(target, name)
    require_fit(project, request.warehouse)
    if not (request.data or request.demo or request.warehouse.contents()):
        raise _nothing_loaded(request)


@contextmanager
def open_area(request: Request, state: State, work: Path) -> Iterator[WorkArea]:
    """dbt starts and parses meanwhile, so that it is ready when the load ends."""
    project, warehouse = request.project, request.warehouse
    state.refuse_wrong_clock(request.now)
    warehouse.claim("demo" if request.demo else "deliveries")
    warehouse.note_recipient(recipient_name(project), project.path)
    _start_from_history(request, state, work)
    variables = as_arguments(request.variables)
    if not spark.is_spark(project, request.target):
        dbt = warehouse_dbt(project, state, work.parent, request.now, request.target)
        with standing_by(dbt, variables) as worker:
            yield OnDuckDB(request, work, worker)
        return

    spark.refuse_unfit(warehouse)
    warehouse.spark.mkdir(exist_ok=True)
    dbt = warehouse_dbt(project, state, warehouse.spark, request.now, request.target)
    schema = {"VOUCH_WORK_SCHEMA": spark.work_prefix(warehouse)}
    dbt = replace(dbt, environment={**dbt.environment, **schema})
    with standing_by(dbt, variables, log=warehouse.dbt_files / "spark.log") as worker:
        yield OnSpark(request, work, worker)


@dataclass
class OnDuckDB:
    request: Request
    work: Path
    worker: Worker

    def build(self, state: State) -> None:
        self._show_raw_tables(state)
        self._run_dbt(state)

    def hand_over(self, report: str, *, passed: bool, keep_views: bool = False) -> None:
        if passed:
            describe_marts(self.work)
        publication = read_publication(self.work) if passed else None
        hand_over(self.work, report, self.request.warehouse, publication, keep_views=keep_views)

    def published_in(self) -> str | None:
        published = self.request.warehouse.published
        return str(published) if published.exists() else None

    def _show_raw_tables(self, state: State) -> None:
        """Those of each domain that has data."""
        if not (tables := present_tables(state.timeline)):
            raise _nothing_loaded(self.request)
        with connect(self.work) as connection:
            state.raw.views(state.timeline, self.request.now).create(connection, "raw", tables)

    def _run_dbt(self, state: State) -> None:
        say("Building and checking")
        absent = absent_domains(state.timeline)
        settings = {"VOUCH_BUILD_PAST_FAILURES": "true", "VOUCH_LEFT_OUT_TAGS": " ".join(absent)}
        self.worker.build(leaving_out(absent), settings)


class OnSpark(OnDuckDB):
    """The work file shows what Spark built."""

    def build(self, state: State) -> None:
        self._show_raw_tables(state)
        say(f"Starting Spark\n  {spark.GAPS}")
        views = state.raw.views(state.timeline, self.request.now)
        views = replace(views, quote=spark_sql.quoted, read=spark_sql.parquet)
        self._engine = spark.Spark(self.request.warehouse, self.work, self.worker.execute)
        self._engine.open({t.name: views.query(t) for t in present_tables(state.timeline)})
        self._run_dbt(state)
        self._folder = self._engine.close()

    def hand_over(self, report: str, *, passed: bool, keep_views: bool = True) -> None:
        with self._engine.publishing(self._folder, passed=passed):
            super().hand_over(report, passed=passed, keep_views=keep_views)


def _start_from_history(request: Request, state: State, work: Path) -> None:
    warehouse = request.warehouse
    if warehouse.history.exists():
        shutil.copyfile(warehouse.history, work)
    else:
        create_empty(work)
    if warehouse.published.exists():
        adopt_published(warehouse, work)
    if state.last_published and state.timeline.rests_on_withdrawn(state.last_published):
        rebuild_baseline(request.project, state, work)


def _nothing_loaded(request: Request) -> Refusal:
    demo = ", or try --demo" if request.project.is_vouch else ""
    return Refusal(f"Nothing is loaded in {request.warehouse.path}. Give --data DIR{demo}.")
