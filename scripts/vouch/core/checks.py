"""Checks, and what comes of running them.

These types only carry values. The package's SQL works out every status, tier and verdict.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

SCOPES = ("column", "row", "aggregate")
BASES = ("absolute", "source", "production", "reconciliation", "temporal", "human")


class Status(StrEnum):
    """From the most urgent to the least."""

    ERROR = "error"
    FAIL = "fail"
    SKIPPED = "skipped"
    WAIVED = "waived"
    NO_DATA = "no_data"
    PASS = "pass"


class Tier(StrEnum):
    """What a failure does to the build, from the lightest to the heaviest."""

    GO = "go"
    PAUSE = "pause"
    STOP = "stop"


class Verdict(StrEnum):
    PASSED = "passed"
    INCOMPLETE = "incomplete"
    PAUSED = "paused"
    STOPPED = "stopped"


def known_fields(kind: Any, row: Mapping[str, Any]) -> dict[str, Any]:
    """The entries of a row that the dataclass has a field for. NULL leaves the default."""
    return {name: row[name] for name in kind.__dataclass_fields__ if row.get(name) is not None}


@dataclass(frozen=True)
class Check:
    """A test or a rule, with the labels that the package gives it."""

    check_name: str
    relation: str
    unique_id: str = ""
    """Of the test, or for a rule, of its model."""
    tested_id: str | None = None
    kind: str = ""
    scope: str = "aggregate"
    basis: str = "absolute"
    tier: Tier = Tier.STOP
    owner: str | None = None
    description: str = ""
    remedy: str = ""
    columns: Sequence[str] = ()
    covers: Sequence[str] = ()
    """The requirements of the definition of done that it meets."""
    error_if: str | None = None
    """The condition on the number of failures under which the tier applies."""
    is_on_probation: bool = False
    is_measured: bool = False
    """It reports a figure, such as an age, and not a number of failing rows."""
    unit: str | None = None
    keeps_history: bool = False
    is_always_tallied: bool = False
    """A pass in dbt does not tell all, so its findings are read all the same."""
    flag: str | None = None
    """For a rule, the column that marks the rows that break it."""
    action: str | None = None
    reason: str | None = None

    @classmethod
    def from_labels(cls, labels: Mapping[str, Any]) -> Self:
        return cls(**known_fields(cls, labels) | {"tier": Tier(labels["tier"])})


@dataclass(frozen=True)
class Finding:
    """One thing that a check found. A waiver accepts it by its key and value."""

    check_name: str
    relation: str
    finding_key: str
    finding_value: str

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.finding_key, self.finding_value]))


@dataclass(frozen=True)
class Result:
    """The latest run of one check."""

    check_name: str
    relation: str
    status: Status
    tier: Tier
    verdict: Verdict
    """What the project's verdict would be, were this its only result."""
    unique_id: str | None = None
    observed: float | None = None
    published_observed: float | None = None
    """What it observed in the last run before this one that passed, or 0 if it did not fail."""
    waived_findings: int = 0
    is_outdated: bool = False
    """The check has not run since its model was built."""
    owner: str | None = None
    description: str | None = None
    remedy: str | None = None
    reason: str | None = None
    action: str | None = None
    is_ready_for_promotion: bool = False
    examples: Sequence[Finding] = ()
    dbt_status: str | None = None
    kind: str = ""
    scope: str = ""
    unit: str | None = None
    """What the check's figures are in: share, minute, or a singular noun such as row."""
    is_measured: bool | None = None
    """`observed` is such a figure, and not a number of findings. An earlier vouch did not say."""
    cell_names: Sequence[str] = ()
    """What a finding's key and each of its values are."""
    upstream: Sequence[str] = ()
    """For a result that blocks, the relations that its own is made from."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        typed = {
            "status": Status(row["status"]),
            "tier": Tier(row["tier"]),
            "verdict": Verdict(row["verdict"]),
            "cell_names": json.loads(row.get("cell_names") or "[]"),
            "examples": [
                Finding(row["check_name"], row["relation"], *found)
                for found in row.get("examples") or ()
            ],
        }
        return cls(**known_fields(cls, row) | typed)

    @property
    def blocks(self) -> bool:
        return self.verdict in (Verdict.PAUSED, Verdict.STOPPED)
