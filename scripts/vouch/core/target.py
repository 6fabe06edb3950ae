"""Where another project's dbt builds, and what it built there."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Target:
    """A target of a dbt profile, without anything that would let a reader sign in to it."""

    project: str
    name: str
    engine: str
    database: str
    schema: str
    is_default: bool = field(default=True, compare=False)
    """Whether dbt takes it when none is named."""

    def store(self, schema: str) -> str:
        """The name here of one of the package's schemas, as its macro `schema_name` gives it."""
        return schema if self.schema == "main" else f"{self.schema}_{schema}"

    def __str__(self) -> str:
        return f"the target {self.name} of {self.project} ({self.database}.{self.schema})"


@dataclass(frozen=True)
class Model:
    """A model as analysts know it, and the relation that holds the rows which the gate judged."""

    schema: str
    table: str
    source: tuple[str, str, str]
    """A database, a schema and a table."""
    description: str
    columns: Mapping[str, str]
    """The description of each column that has one."""


@dataclass(frozen=True)
class DbtRun:
    run_id: str
    models: Mapping[str, Model]
    """By unique id. Snapshots are among them."""
    failures: Mapping[str, str]
    """dbt's status of each node that did not succeed, by name."""
