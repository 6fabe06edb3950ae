"""What the merge gate found about a change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vouch.core.checks import Result


@dataclass(frozen=True)
class ReviewedBuild:
    """One build's results by relation and check, and the row count and sums of each mart."""

    results: Mapping[tuple[str, str], Result]
    totals: Mapping[tuple[str, str], object]


@dataclass
class Review:
    blockers: list[str] = field(default_factory=list)
    proved: str = ""
    head: ReviewedBuild | None = None
    base: ReviewedBuild | None = None
