"""The laws that a table's rows obey, and those that are worth adding as checks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from vouch.core.columns import Column

LawKind = Literal[
    "key", "required", "reference", "list", "format", "sign", "identity", "condition", "order",
    "sequence", "horizon", "lag", "start", "scale", "rows", "reconciliation",
]  # fmt: skip
"""From the plainest to the last resort. Of two laws that catch a fault, the earlier is chosen."""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    sql: str
    """Whatever can follow `from`, without an alias. It is read several times."""
    columns: Sequence[Column]
    event_time: str | None = None
    key: Sequence[str] = ()
    """Each is looked for unless it is given."""
    reference: str = ""
    """How dbt names it, if that is not `ref('<name>')`."""
    restricted: Collection[str] = ()
    """The columns whose values are neither written nor shown, besides those that look personal."""
    ancestors: Collection[str] = ()
    """The names of the tables that it is built from, however distantly."""
    query: str | None = None
    """The SQL that builds it from those, if it is to be compared with them."""
    is_studied: bool = True
    """Otherwise it is only there for others to refer to."""

    @property
    def in_dbt(self) -> str:
        return self.reference or f"ref('{self.name}')"


@dataclass(frozen=True, eq=False)
class Law:
    """A test of the package, with its arguments."""

    table: str
    kind: LawKind
    columns: tuple[str, ...]
    statement: str
    test: str
    arguments: Mapping[str, Any]
    evidence: str = ""
    parent: str | None = None
    """The table that its argument `to` names."""
    name: str = ""
    """No other law of its table has it."""

    @property
    def is_row_rule(self) -> bool:
        """Whether it can also be a rule of `apply_rules`."""
        return self.test not in ("row_count", "reconciles", "same_rows")


@dataclass(frozen=True)
class NearLaw:
    """What all but a few rows obey."""

    law: Law
    failing: int
    judged: int
    rows: Sequence[Mapping[str, str | None]]
    """Some of those that fail, as text."""


@dataclass
class Study:
    """What was learned about one table."""

    rows: int
    event_time: str | None
    key: tuple[str, ...] = ()
    near_key: tuple[str, ...] = ()
    """Without a key: the column that would be one, but for a few rows."""
    personal: Collection[str] = ()
    stages: Collection[str] = ()
    """The columns that tell how far a row has come, and so which of its times are filled."""
    problem: str = ""
    """The engine's error, if the table could not be read."""
    laws: list[Law] = field(default_factory=list)
    near_laws: list[NearLaw] = field(default_factory=list)


@dataclass(frozen=True)
class Suggestion:
    law: Law
    check_name: str
    declaration: str
    """An item of `data_tests`, on one line."""
    catches: Sequence[tuple[str, str | None]]
    """Each fault and its column, which it noticed and no existing check or plainer law did."""


@dataclass(frozen=True)
class ModelFile:
    name: str
    code: str
    properties: str
    """The paths in the project of its SQL, and of the YAML with its entry if it has one."""
    is_versioned: bool


@dataclass(frozen=True)
class Advice:
    model: str
    is_mart: bool
    file: ModelFile
    rows: int
    suggestions: Sequence[Suggestion]
    findings: Sequence[NearLaw]
    faults: int
    caught_before: int
    caught_after: int


@dataclass(frozen=True)
class Advised:
    """What came of `vouch suggest`."""

    advice: Sequence[Advice]
    notes: Sequence[str]
    lacks_package: bool
    written: Sequence[str] | None = None
