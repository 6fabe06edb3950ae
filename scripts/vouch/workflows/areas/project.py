"""Any other project, which is built where its profile says, exactly as dbt builds it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from vouch.core import files
from vouch.core.clock import stamp
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.secrets import hidden
from vouch.core.target import DbtRun
from vouch.dbt_bridge import package
from vouch.dbt_bridge.building import ParsedProject, parsed_project, project_dbt
from vouch.engines.duckdb import DatabaseError
from vouch.publish import project_duckdb
from vouch.publish.baseline import adopt_published
from vouch.publish.copying import create_empty
from vouch.publish.duckdb import hand_over
from vouch.publish.project_store import ProjectStore
from vouch.quality.outcome import read_publication
from vouch.workflows.areas.base import Request, WorkArea
from vouch.workflows.state import State
from vouch.workflows.warehouse_dbt import gate_variables

_PASSWORD = re.compile(r"""(?i)(?<=password=)('[^']*'|[^\s"]+)|(?<=:)[^\s:/]+(?=@)""")


def require(request: Request) -> None:
    if request.data or request.demo:
        raise Refusal(
            f"{request.project.path} has no source that vouch loads from files, so it takes "
            "neither --data nor --demo. Load its sources as you do for dbt, or make a project for "
            "the files with `vouch add`. To build vouch's own project, run the command outside "
            "this one."
        )
    package.require(request.project)


@contextmanager
def open_area(request: Request, state: State, work: Path) -> Iterator[WorkArea]:
    warehouse = request.warehouse
    if request.sets_clock:
        state.refuse_wrong_clock(request.now)
    warehouse.dbt_files.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
    dbt = project_dbt(request.project, warehouse.dbt_files, request.target)
    with parsed_project(dbt, request.variables) as parsed:
        engine = parsed.target.engine
        if engine not in ("duckdb", "postgres"):
            raise Refusal(f"vouch publishes on DuckDB and PostgreSQL, and this target is {engine}.")
        warehouse.claim_for(parsed.target)
        warehouse.note_place("project_folder", request.project.path)
        parsed.remember_target()
        if engine == "duckdb":
            yield InDuckDB(request, work, parsed)
        else:
            from vouch.workflows.areas.postgres import open_server

            with open_server(request, work, parsed) as area:
                yield area


@dataclass
class InProject:
    """What is the same on every engine."""

    request: Request
    work: Path
    parsed: ParsedProject

    def store(self) -> AbstractContextManager[ProjectStore]:
        raise NotImplementedError

    def run_dbt(self) -> tuple[DbtRun, bool]:
        """The run, and whether it passed. One that cannot be trusted is refused."""
        request = self.request
        settings = gate_variables(request.warehouse)
        if request.sets_clock:
            settings["vouch_as_of"] = stamp(request.now)
        with self.store() as store:
            before = {run["run_id"] for run in store.runs()}
        say(f"Building and checking {self.parsed.target}")
        run = self.parsed.build(settings, full_refresh=request.full_refresh)

        with self.store() as store:
            verdicts = {
                r["run_id"]: r["verdict"] for r in store.runs() if r["run_id"] not in before
            }
            passed = has_passed(run, verdicts)
            store.restore_names(run)
            kept = [model for line, model in store.catalogue(run) if line["baseline_name"]]
        for name, count in Counter(f"{m.schema}.{m.table}".lower() for m in kept).items():
            if count > 1:
                raise Refusal(f"Two models would be published as {name}. Give one another alias.")
        return run, passed


class InDuckDB(InProject):
    @contextmanager
    def store(self) -> Iterator[ProjectStore]:
        try:
            with self.parsed.duckdb() as connection:
                yield ProjectStore(connection, self.parsed.target)
        except DatabaseError as error:
            # An attachment that fails is quoted with its connection string.
            cause = hidden(_PASSWORD.sub("*****", str(error)))
            raise Refusal(f"The database of {self.parsed.target} failed:\n{cause}") from None

    def build(self, state: State) -> None:
        warehouse = self.request.warehouse
        database = Path(self.parsed.credentials.path).resolve()
        if database in (warehouse.work, warehouse.history, warehouse.published.resolve()):
            raise Refusal(f"vouch writes {database} itself. Give the profile another path.")
        if warehouse.published.exists() and not warehouse.history.exists():
            create_empty(new_history := self.work.with_name(warehouse.history.name))
            adopt_published(warehouse, new_history)
        with self.store() as store:
            warehouse.note_place("database_file", project_duckdb.file_of(store))
            store.open()
            project_duckdb.restore(store, warehouse.history)
        run, passed = self.run_dbt()
        with self.store() as store:
            project_duckdb.collect(store, run, self.work, passed=passed)
            store.drop_frozen()

    def hand_over(self, report: str, *, passed: bool) -> None:
        warehouse = self.request.warehouse
        # The project's snapshots stay in its own database.
        publication = replace(read_publication(self.work), snapshots=()) if passed else None
        hand_over(self.work, report, warehouse, publication)

    def published_in(self) -> str | None:
        published = self.request.warehouse.published
        return str(published) if published.exists() else None


def has_passed(run: DbtRun, verdicts: dict[str, str]) -> bool:
    """`verdicts` are those that were recorded while dbt ran, by run."""
    if run.run_id not in verdicts:
        raise Refusal("The on-run-end hook did not record this run. Run `vouch init`.")
    if len(verdicts) > 1:
        raise Refusal(
            "Another dbt command ran on this target during the build, so the tables may not be "
            "the ones that were checked. Build again."
        )
    passed = verdicts[run.run_id] == "passed"
    if passed and run.failures:
        listed = ", ".join(f"{name} ({status})" for name, status in run.failures.items())
        raise Refusal(f"Nothing is published, since dbt did not finish {listed}.")
    return passed
