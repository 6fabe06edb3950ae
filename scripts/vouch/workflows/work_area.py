"""Opens the database in which the latest build's models are, to read them. It takes no lock."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.project import Project
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import BASELINE, Warehouse
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.resolving import parse, resolve
from vouch.dbt_bridge.runner import Dbt
from vouch.dbt_bridge.targets import PostgresTarget, Target
from vouch.engines import duckdb
from vouch.engines.session import DuckDBSession, Session, SqlError
from vouch.publish.duckdb import latest_file
from vouch.quality.recorded import Recorded
from vouch.workflows.locate import locate


@dataclass(frozen=True)
class OpenWork:
    recorded: Recorded
    baseline: str
    """The schema of the published models' copies, as SQL."""
    place: str
    """In words."""
    warehouse: Warehouse | None = None
    graph: Graph | None = None

    @property
    def session(self) -> Session:
        return self.recorded.session

    def require_a_run(self) -> None:
        if not self.recorded.exists(self.recorded.table("quality", "latest_results")):
            raise Refusal(f"No build is recorded in {self.place}. Run `vouch build`.")


@contextmanager
def open_work(location: Location, *, with_graph: bool = False) -> Iterator[OpenWork]:
    """`with_graph` has dbt parse another project, which then need not have the hooks."""
    project, folder = locate(location)
    warehouse = Warehouse(folder) if folder else None
    if warehouse:
        warehouse.require(warehouse.work)
    if warehouse and not warehouse.target():
        opened = _work_file(warehouse)
    else:
        opened = _in_project(project, warehouse, location, with_graph)
    try:
        with opened as work:
            yield work
    except SqlError as error:
        raise Refusal(f"The database refused a query: {error}") from None


@contextmanager
def local_session() -> Iterator[DuckDBSession]:
    """DuckDB in memory. What does not fit there goes to a private folder."""
    with TemporaryDirectory(prefix="vouch-") as folder, duckdb.connect() as connection:
        connection.execute(f"set temp_directory = {literal(folder)}")
        yield DuckDBSession(connection)


@contextmanager
def _work_file(warehouse: Warehouse) -> Iterator[OpenWork]:
    with local_session() as session:
        # Views remember their database's name, which is the file's.
        file, name = latest_file(warehouse, warehouse.work), warehouse.work.stem
        session.connection.execute(f"attach {literal(file)} as {name} (read_only); use {name}")
        baseline = _baseline_in_history(session, warehouse)
        yield OpenWork(Recorded(session), baseline, str(warehouse.work), warehouse)


@contextmanager
def _in_project(
    project: Project, warehouse: Warehouse | None, location: Location, with_graph: bool
) -> Iterator[OpenWork]:
    stamped = warehouse.target() if warehouse else None
    if stamped and project.takes_deliveries:
        raise Refusal(f"That warehouse belongs to {stamped}. Name it with --project-dir.")
    name = location.target or (stamped.name if stamped and not stamped.is_default else None)
    dbt, variables = Dbt(project, project.cache("output", name), name), location.variables()
    resolved, graph = parse(dbt, variables) if with_graph else (resolve(dbt, variables), None)
    prefix = "" if resolved.schema == "main" else f"{resolved.schema}_"
    with _session(resolved.target, project.path) as (session, place):
        baseline = identifier(prefix + BASELINE)
        if warehouse and session.engine == "duckdb":
            # The database's own baseline is brought up to date only before dbt runs.
            baseline = _baseline_in_history(session, warehouse)
        yield OpenWork(Recorded(session, prefix), baseline, place, warehouse, graph)


def _baseline_in_history(session: Session, warehouse: Warehouse) -> str:
    if not (history := latest_file(warehouse, warehouse.history)).exists():
        raise Refusal(f"There is no {history}, which says what is published. Run `vouch status`.")
    session.execute(f"attach {literal(history)} as vouch_history (read_only)")
    return identifier("vouch_history", BASELINE)


@contextmanager
def _session(target: Target, home: Path) -> Iterator[tuple[Session, str]]:
    if isinstance(target, PostgresTarget):
        from vouch.engines.postgres import connect_as_configured
        from vouch.engines.postgres_session import PostgresSession

        with connect_as_configured(target.server) as server:
            server.execute("set jit = off")
            yield PostgresSession(server), str(target.server)
        return
    target.require(home)
    with (
        chdir(home),
        duckdb.connect_as_configured(target.path, target.config, read_only=target.is_file) as file,
    ):
        duckdb.prefer(file, "enable_progress_bar = false")
        session = DuckDBSession(file)
        for statement in target.setup + target.settings:
            session.execute(statement)
        yield session, str(home / target.path) if target.is_file else target.path
