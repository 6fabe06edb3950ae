"""What comes of injecting faults: which checks can fail, and which faults none of them catches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

ProofStatus = Literal["proved", "unproved", "error"]
Role = Literal["key", "money", "date", "number", "text", "flag", "other"]


@dataclass(frozen=True)
class Proof:
    check_name: str
    relation: str
    status: ProofStatus
    evidence: str
    """The fault or fixture that proved it, or the error."""


@dataclass(frozen=True)
class FaultResult:
    relation: str
    is_mart: bool
    column: str | None
    role: Role | None
    fault: str
    caught_by: Sequence[str]
    suggestion: str | None
    """For a fault that no check caught, a test that would have, as YAML."""

    @property
    def is_vital(self) -> bool:
        """In whole rows, or in the columns that Finance relies on."""
        return self.role in (None, "key", "money", "date")
