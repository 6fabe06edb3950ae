"""What lies behind a check's findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vouch.core.checks import Finding, Result
from vouch.core.diff import Declared


@dataclass(frozen=True)
class Subject:
    """What the package's macros `_subject` and `_test_subject` say of a relation and its check."""

    relation: Mapping[str, Any]
    check: Mapping[str, Any]

    @property
    def table(self) -> str | None:
        """As SQL. An ephemeral model has none."""
        return self.relation.get("table")

    @property
    def declared(self) -> Declared:
        return Declared.of_model(self.relation)


@dataclass(frozen=True)
class Concentration:
    """A value that is much commoner among the rows behind a finding than among all."""

    column: str
    value: str | None
    rows: int
    share: float
    share_of_all: float


@dataclass(frozen=True)
class ShownRow:
    values: Mapping[str, str | None]
    origins: Sequence[str] = ()
    """Where it was delivered, as file:line."""


@dataclass(frozen=True)
class Rows:
    what: str
    """What is true of them, such as that they break the rule."""
    count: int
    total: int | None
    """Of the relation that they are some of, if they are."""
    examples: Sequence[ShownRow]
    concentrations: Sequence[Concentration] = ()
    files: Mapping[str, int] = field(default_factory=dict)
    """How many of them each delivered file holds."""
    deliveries: Sequence[int] = ()
    hidden: Sequence[str] = ()
    """The restricted columns whose values are not shown."""


@dataclass(frozen=True)
class Explanation:
    result: Result
    kind: str
    finding_count: int
    findings: Sequence[Finding]
    rows: Rows | None
    looks_back: bool
    """The check compares a mart with how it was."""
    hides_findings: bool
    cause: Result | None = None
    """The blocker that this check is probably a symptom of."""
