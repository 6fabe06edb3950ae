"""Runs dbt inside this process."""

import gc
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vouch.core.errors import Refusal
from vouch.core.project import Project, cache_folder
from vouch.core.sql import Row
from vouch.dbt_bridge.profiles import without_passwords, written_values
from vouch.engines import NEEDS_POSTGRES, unknown_engine

if TYPE_CHECKING:
    from vouch.engines.postgres import Server

_PARSED = "partial_parse.msgpack"


@dataclass(frozen=True)
class Dbt:
    """How to run dbt on a project. Everything that dbt writes about it goes to `output`."""

    project: Project
    output: Path
    target: str | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None
    """Where a relative database path starts, if not in the project. It makes the run vouch's own:
    the profile is the project's, and the user's DBT_ settings do not apply."""
    profiles: Path = field(init=False)
    """The folder of profiles.yml. It may be the working folder, which a session leaves."""

    def __post_init__(self) -> None:
        profiles = self.project.path if self.folder else self.project.profiles_folder()
        object.__setattr__(self, "profiles", profiles)

    def run(
        self,
        *arguments: str,
        parsed: Any = None,
        on_node: Callable[[int, int], None] | None = None,
    ) -> Any:
        """One command, in a session of its own."""
        with self.session():
            return self.invoke(*arguments, parsed=parsed, on_node=on_node)

    def invoke(
        self,
        *arguments: str,
        parsed: Any = None,
        on_node: Callable[[int, int], None] | None = None,
    ) -> Any:
        """In a session: dbt's result. A failure before any node ran is a Refusal.

        `parsed` is the result of an earlier `parse`, which then need not be repeated.
        """
        from dbt.cli.main import dbtRunner

        with self._shared_parse(), self.quickened():
            callbacks = [_progress(on_node)] if on_node else []
            outcome = dbtRunner(parsed, callbacks).invoke([*arguments, *self._options()])
        if "Could not find adapter type postgres" in str(outcome.exception):
            raise Refusal(NEEDS_POSTGRES)
        if outcome.exception:
            message = without_passwords(str(outcome.exception), self.profiles / "profiles.yml")
            raise Refusal(f"dbt could not run {self.project.path}:\n{message}") from (
                outcome.exception
            )
        return outcome.result

    @contextmanager
    def quickened(self) -> Iterator[None]:
        """With the changes to dbt that save time."""
        from vouch.dbt_bridge.contexts import quick_contexts
        from vouch.dbt_bridge.patches import without_debug_events
        from vouch.dbt_bridge.templates import keeping_templates

        private = written_values(self.profiles / "profiles.yml")
        templates = keeping_templates(cache_folder("templates"), private)
        with without_debug_events(), quick_contexts(), templates:
            yield

    def evaluate(self, expression: str, *arguments: str, parsed: Any) -> Any:
        """In a session: the value of a Jinja expression, which may call the project's macros."""
        template = "{% if execute %}{{ tojson(" + expression + ") }}{% endif %}"
        options = ["--inline", template, "--no-write-json", "--no-populate-cache"]
        run = self.invoke("compile", *options, *arguments, parsed=parsed)
        return json.loads(run.results[0].node.compiled_code)

    def rows(self, query: str) -> list[Row]:
        """In a session, on the adapter of its last command."""
        with _connected() as adapter:
            _, table = adapter.execute(
                f"select to_json(found)::text from ({query}) as found", fetch=True
            )
        return [json.loads(text) for (text,) in table.rows]

    def execute(self, statements: Sequence[str]) -> None:
        """On the adapter of the last run."""
        with self.session(), _connected() as adapter:
            for statement in statements:
                adapter.execute(statement)

    def config(self) -> Any:
        """The project and its profile, as the last run resolved them."""
        return _adapter().config

    def credentials(self) -> Any:
        """The target, as the last run resolved it."""
        return self.config().credentials

    def resolved_target(self) -> tuple["Path | Server", str]:
        """The database file or the server, and the schema, that dbt resolves the target to."""
        self.run("parse", "--no-write-json")
        credentials = self.credentials()
        if credentials.type == "duckdb":
            return self.home / credentials.path, credentials.schema
        if credentials.type != "postgres":
            raise unknown_engine(credentials.type)
        from vouch.engines.postgres import Server

        return Server.of(credentials), credentials.schema

    @property
    def home(self) -> Path:
        return self.folder or self.project.path

    def variables(self) -> dict[str, str]:
        """The environment that dbt sees."""
        # A stray setting such as DBT_INDIRECT_SELECTION=empty would switch the checks off.
        return {
            name: value
            for name, value in os.environ.items()
            if not (self.folder and name.startswith("DBT_") and not name.startswith("DBT_ENV_"))
        } | dict(self.environment)

    @contextmanager
    def session(self) -> Iterator[None]:
        """Its commands share one open database, and so see what each other's hooks set up."""
        from unittest.mock import patch

        # dbt allocates heavily and frees little; collecting as it goes costs a fifth of a build.
        gc.disable()
        try:
            with patch.dict(os.environ, self.variables(), clear=True), chdir(self.home):
                yield
        finally:
            _close_database()
            gc.freeze()
            gc.enable()

    def _options(self) -> Sequence[str]:
        return [
            *("--project-dir", str(self.project.path)),
            *("--profiles-dir", str(self.profiles)),
            *("--target-path", str(self.output / "target")),
            *("--log-path", str(self.output / "logs")),
            *(("--target", self.target) if self.target else ()),
            *("--log-level", "none"),
            *("--log-level-file", "none"),
            "--no-send-anonymous-usage-stats",
        ]

    @contextmanager
    def _shared_parse(self) -> Iterator[None]:
        """Start from the project's last parse, wherever it ran. dbt checks that it still holds."""
        shared = self.project.cache("parse", self.target, sorted(self.environment)) / _PARSED
        local = self.output / "target" / _PARSED
        local.parent.mkdir(parents=True, exist_ok=True)
        if shared.exists():
            shutil.copy2(shared, local)
        yield
        if local.exists() and not (shared.exists() and _same_time(shared, local)):
            Path(shutil.copy2(local, shared.with_suffix(f".{os.getpid()}"))).replace(shared)


@dataclass(frozen=True)
class Invocation:
    """dbt on a project, with the user's selection and variables as its arguments."""

    dbt: Dbt
    selection: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


def refuse_unrecorded(run: Any) -> None:
    """Without its hooks a run has no verdict."""
    for result in run.results:
        if result.node.resource_type == "operation" and result.status != "success":
            raise Refusal(f"The run could not be recorded:\n{result.message}")


def jinja_literal(text: str) -> str:
    """Without braces, which dbt would look into for blocks."""
    return ascii(text).replace("{", "\\x7b").replace("}", "\\x7d")


def _adapter() -> Any:
    from dbt.adapters.factory import FACTORY

    return next(iter(FACTORY.adapters.values()))


@contextmanager
def _connected() -> Iterator[Any]:
    from dbt_common.exceptions import DbtRuntimeError

    adapter = _adapter()
    try:
        with adapter.connection_named("vouch"):
            yield adapter
    except DbtRuntimeError as error:
        without_java_stack = re.sub(r"\n\s+at .*", "", str(error))
        raise Refusal(f"The target failed:\n{without_java_stack}") from None


def _same_time(first: Path, second: Path) -> bool:
    return first.stat().st_mtime_ns == second.stat().st_mtime_ns


def _progress(on_node: Callable[[int, int], None]) -> Callable[[Any], None]:
    def callback(event: Any) -> None:
        if event.info.name == "LogStartLine":
            on_node(event.data.index, event.data.total)

    return callback


def _close_database() -> None:
    """dbt-duckdb otherwise holds the file's lock until the process ends."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    if environment := DuckDBConnectionManager._ENV:
        environment.close()
    DuckDBConnectionManager.close_all_connections()
