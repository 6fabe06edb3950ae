"""What a build is asked to do, and what it asks of its work area."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol

from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.workflows.state import State


@dataclass(frozen=True)
class Request:
    project: Project
    warehouse: Warehouse
    now: datetime
    data: Path | None = None
    demo: bool = False
    target: str | None = None
    is_delta: bool = False
    new_history: bool = False
    variables: Mapping[str, Any] = field(default_factory=dict)
    full_refresh: bool = False
    sets_clock: bool = False
    """Whether `now` overrules the clock that another project gives its checks."""


class WorkArea(Protocol):
    def build(self, state: State) -> None:
        """Run dbt on what is loaded, and leave the run's quality tables in the work file."""

    def hand_over(self, report: str, *, passed: bool) -> None:
        """Make the build the latest one and, if it passed, the published one."""

    def published_in(self) -> str | None:
        """Where analysts read, once there is something to read."""
