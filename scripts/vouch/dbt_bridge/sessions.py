"""The connections on which a plan runs: one for the hooks, and a few for the tests."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from vouch.core.errors import Refusal
from vouch.dbt_bridge.plan import Plan
from vouch.dbt_bridge.targets import DuckDBTarget, PostgresTarget
from vouch.engines import duckdb

Execute = Callable[[str], Any]
"""Runs SQL, and gives a cursor."""
Key = TypeVar("Key")
Found = TypeVar("Found")
Job = Callable[[Execute], dict[Key, Found]]
"""Gives such things as the results of some tests, by their ids."""


class Session(Protocol):
    engine: str
    error: type[Exception]
    """What the driver raises."""
    before_comparing: Sequence[str]
    """Settings for the comparison with what is published, which change no result."""

    def execute(self, sql: str) -> Any:
        """On the hooks' connection."""

    def run(self, jobs: Sequence[Job[Key, Found]]) -> dict[Key, Found]:
        """Side by side, in this order. After it, `execute` may not be called."""

    def make_way(self) -> None:
        """For dbt, which is about to run the other tests."""


@contextmanager
def open_session(plan: Plan, home: Path) -> Iterator[Session]:
    target = plan.target
    if isinstance(target, PostgresTarget):
        with closing(_PostgresSession(target)) as session:
            yield session
        return
    target.require(home)
    read_only = target.is_file and not plan.hooks
    with (
        chdir(home),
        duckdb.connect_as_configured(target.path, target.config, read_only=read_only) as shared,
    ):
        yield _DuckDBSession(target, shared, read_only=read_only)


def set_up(session: Session, statements: Sequence[str]) -> None:
    try:
        for statement in filter(str.strip, statements):
            session.execute(statement)
    except session.error as error:
        raise Refusal(f"The profile or an on-run-start hook failed: {error}") from None


def _merged(results: Iterable[dict[Key, Found]]) -> dict[Key, Found]:
    return {key: value for found in results for key, value in found.items()}


class _DuckDBSession:
    engine = "duckdb"
    error: type[Exception] = duckdb.DatabaseError
    before_comparing: Sequence[str] = ()

    def __init__(self, target: DuckDBTarget, shared: duckdb.Connection, *, read_only: bool) -> None:
        self.target, self.shared, self.read_only = target, shared, read_only
        set_up(self, target.setup + target.settings)

    def execute(self, sql: str) -> Any:
        return self.shared.execute(sql)

    def run(self, jobs: Sequence[Job[Key, Found]]) -> dict[Key, Found]:
        own = threading.local()

        def open_cursor() -> None:
            own.cursor = self.shared.cursor()
            duckdb.prefer(own.cursor, "enable_progress_bar = false")
            for setting in self.target.settings:
                own.cursor.execute(setting)

        # A core for each test costs less than all cores for each. So DuckDB leaves that many cores
        # to the pool, and takes them back for the last tests when the queue is empty.
        cores = min(os.cpu_count() or 1, 4)
        duckdb.prefer(self.shared, f"external_threads = least({cores}, current_setting('threads'))")
        with ThreadPoolExecutor(cores, initializer=open_cursor) as pool:
            results = pool.map(lambda job: job(own.cursor.execute), jobs)
            pool.submit(lambda: duckdb.prefer(own.cursor, "external_threads = 1"))
            return _merged(results)

    def make_way(self) -> None:
        # While a writable connection is open, dbt's joins it, and sees all that the hooks set up.
        if self.read_only:
            self.shared.close()


class _PostgresSession:
    """As in dbt, no test runs on the hooks' connection, and whatever a test does is rolled back."""

    engine = "postgres"
    # The planner cannot tell how many rows the comparison's steps give.
    before_comparing: Sequence[str] = ("set local jit = off", "set local enable_nestloop = off")

    def __init__(self, target: PostgresTarget) -> None:
        from vouch.engines import postgres

        self.error: type[Exception] = postgres.DatabaseError
        self.threads = target.threads
        self.connect = partial(postgres.connect_as_configured, target.server)
        self.main = self.connect()

    def execute(self, sql: str) -> Any:
        return self.main.execute(sql)

    def run(self, jobs: Sequence[Job[Key, Found]]) -> dict[Key, Found]:
        self.close()
        own = threading.local()

        def run(job: Job[Key, Found]) -> dict[Key, Found]:
            if not hasattr(own, "connection") or own.connection.closed:
                own.connection = opened.enter_context(closing(self.connect()))
            with own.connection.transaction(force_rollback=True):
                return job(own.connection.execute)

        with ExitStack() as opened, ThreadPoolExecutor(self.threads) as pool:
            return _merged(pool.map(run, jobs))

    def close(self) -> None:
        self.main.close()

    make_way = close
