"""Runs dbt inside this process."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

from vouch.errors import Refusal


@dataclass(frozen=True)
class Dbt:
    """A project, and the folder that takes everything dbt writes about it."""

    project: Path
    output: Path
    target: str | None = None
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, on_node: Callable[[int, int], None] | None = None) -> Any:
        """dbt's result. A failure before any node ran is a Refusal with dbt's message."""
        with self._session():
            from dbt.cli.main import dbtRunner

            callbacks = [_progress(on_node)] if on_node else []
            outcome = dbtRunner(callbacks=callbacks).invoke([*arguments, *self._options()])
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception:
            raise Refusal(f"dbt could not run {self.project}:\n{outcome.exception}")
        return outcome.result

    def _options(self) -> Sequence[str]:
        return [
            *("--project-dir", str(self.project)),
            *("--profiles-dir", str(self.project)),
            *("--target-path", str(self.output / "target")),
            *("--log-path", str(self.output / "logs")),
            *(("--target", self.target) if self.target else ()),
            *("--log-level", "none"),
            *("--log-level-file", "info"),
            "--no-send-anonymous-usage-stats",
        ]

    @contextmanager
    def _session(self) -> Iterator[None]:
        # A stray setting such as DBT_INDIRECT_SELECTION=empty would switch the checks off.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("DBT_") or name.startswith("DBT_ENV_")
        }
        # dbt allocates heavily and frees little; collecting as it goes costs a fifth of a build.
        gc.disable()
        try:
            with patch.dict(os.environ, inherited | dict(self.environment), clear=True):
                yield
        finally:
            _close_database()
            gc.freeze()
            gc.enable()


@contextmanager
def building_past_failures() -> Iterator[None]:
    """Keep building below a failed test, so that a stopped build shows all of its findings.

    Nothing is published from such a build. dbt has no setting for this.
    """
    from dbt.artifacts.schemas.results import NodeStatus
    from dbt.task.build import BuildTask

    blocking = [s for s in BuildTask.MARK_DEPENDENT_ERRORS_STATUSES if s != NodeStatus.Fail]
    with patch.object(BuildTask, "MARK_DEPENDENT_ERRORS_STATUSES", blocking):
        yield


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
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
