"""What the merge gate found about a change."""

from dataclasses import dataclass, field
from enum import StrEnum

from vouch.core.checks import Result
from vouch.core.diff import RelationDiff


class Decision(StrEnum):
    READY = "ready to merge"
    HELD = "held"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class CheckChange:
    check_name: str
    relation: str
    change: str
    is_weaker: bool
    """True also where it cannot be told whether the check is now weaker or stricter."""


@dataclass(frozen=True)
class Failure:
    result: Result
    before: Result | None
    """The same check's result on the base."""


@dataclass(frozen=True)
class Problem:
    """Something that blocks a change, and is not a check's result."""

    subject: str
    text: str


@dataclass
class Review:
    accepts_weaker: bool = False
    has_base: bool = False
    problems: list[Problem] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    """Of every check that ran on the change."""
    new_failures: list[Failure] = field(default_factory=list)
    check_changes: list[CheckChange] = field(default_factory=list)
    tolerated_gaps: list[str] = field(default_factory=list)
    """New ones that follow from weakened checks, or in a project that has not adopted vouch."""
    relations: list[RelationDiff] = field(default_factory=list)
    """Each published model that the change reaches, whether or not its rows differ."""
    uncompared: list[Problem] = field(default_factory=list)
    """The published models whose rows could not be compared, and why."""
    old_failures: list[Result] = field(default_factory=list)
    old_gaps: list[tuple[str, str]] = field(default_factory=list)
    """Each is a relation and a requirement."""
    notes: list[str] = field(default_factory=list)
    """What was built and proved."""

    @property
    def blocking_failures(self) -> list[Failure]:
        return [failure for failure in self.new_failures if failure.result.blocks]

    @property
    def weakenings(self) -> list[CheckChange]:
        return [change for change in self.check_changes if change.is_weaker]

    @property
    def decision(self) -> Decision:
        if self.problems or self.blocking_failures:
            return Decision.BLOCKED
        return Decision.HELD if self.weakenings and not self.accepts_weaker else Decision.READY
