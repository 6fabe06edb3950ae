"""A project as dbt compiled it: its plan, and what `prove` and `suggest` need besides."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.plan import Plan, Test
from vouch.dbt_bridge.targets import PostgresTarget

if TYPE_CHECKING:
    from vouch.engines.postgres import Server


@dataclass
class Compiled:
    plan: Plan
    graph: Graph
    databases: dict[str, str]
    """On DuckDB, the path of the profile's database and of each attachment, by name."""
    compile_again: Callable[[Test], Test]
    """In a session of dbt: the test as it compiles now."""
    as_of: str | None
    """The project's var vouch_as_of."""
    models: dict[str, str] = field(default_factory=dict)
    """The SQL of each model that is a plain query, if asked for."""
    history: list[str] = field(default_factory=list)
    """SQL that gives the tests against earlier runs something to compare with, likewise."""
    faulted: dict[str, str] = field(default_factory=dict)
    """For each kind of comparison, its findings when every model has a fault, likewise."""
    selected: set[str] = field(default_factory=set)
    """The ids of the nodes that the selection names."""

    @property
    def server(self) -> "Server | None":
        """None on DuckDB."""
        target = self.plan.target
        return target.server if isinstance(target, PostgresTarget) else None
