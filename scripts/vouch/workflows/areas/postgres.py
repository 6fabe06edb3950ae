"""Another project on PostgreSQL, where the publication and the baseline are in the database."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from vouch.core.target import DbtRun
from vouch.dbt_bridge.building import ParsedProject
from vouch.engines.postgres import Server
from vouch.publish import postgres, project_postgres
from vouch.publish.duckdb import hand_over
from vouch.publish.project_store import ProjectStore
from vouch.workflows.areas.base import Request, WorkArea
from vouch.workflows.areas.project import InProject
from vouch.workflows.state import State


@contextmanager
def open_server(request: Request, work: Path, parsed: ParsedProject) -> Iterator[WorkArea]:
    server = Server.of(parsed.credentials)
    with (
        project_postgres.opened(server, parsed.target) as store,
        postgres.locked(store.connection, parsed.target.schema),
    ):
        yield InPostgres(request, work, parsed, server, store)


@dataclass
class InPostgres(InProject):
    server: Server
    opened: ProjectStore
    run: DbtRun = field(init=False)
    schemas: list[str] = field(init=False)
    """Those that analysts read, once this build is handed over."""

    def store(self) -> Any:
        return nullcontext(self.opened)

    def build(self, state: State) -> None:
        self.opened.open()
        self.run, passed = self.run_dbt()
        project_postgres.collect(self.opened, self.run, self.work)
        listed = [line for line, _ in self.opened.catalogue(self.run)]
        self.schemas = project_postgres.schemas(listed if passed else self.opened.kept_models())

    def hand_over(self, report: str, *, passed: bool) -> None:
        finish = project_postgres.publish if passed else project_postgres.hold
        commit = partial(finish, self.opened, self.run)
        hand_over(self.work, report, self.request.warehouse, None, commit=commit)

    def published_in(self) -> str | None:
        return f"{', '.join(self.schemas)} in {self.server}" if self.schemas else None
