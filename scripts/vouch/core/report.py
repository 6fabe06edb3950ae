"""What the report says about a project's state. Its times are in UTC."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from vouch.core.charts import Chart
from vouch.core.checks import Check, Finding, Result, Status, Tier, Verdict
from vouch.core.deliveries import Withdrawal
from vouch.core.outcome import LedgerLine, Total


@dataclass(frozen=True)
class Step:
    """A check's result, from the run in which it became that."""

    since: datetime
    status: Status
    tier: Tier
    observed: float | None


@dataclass(frozen=True)
class CheckState:
    check: Check
    result: Result
    trend: Sequence[Step]
    """Oldest first."""
    run_at: datetime | None
    """None if it has never run."""
    open_findings: int
    limit_minutes: float | None
    """For a check of freshness, the age past which it fails."""
    stop_minutes: float | None
    age_minutes: float | None
    """None for a table with no rows."""


@dataclass(frozen=True)
class FlaggedGroup:
    """The rows of a model that break the same rules, all of them flags or all of them notes."""

    relation: str
    action: str
    reasons: Sequence[str]
    owners: Sequence[str]
    rows: int
    amount: Decimal | None
    shown: Sequence[tuple[str, Decimal | None]]
    """The key and the amount of its largest rows."""


@dataclass(frozen=True)
class FlaggedReason:
    relation: str
    action: str
    reason: str
    owner: str | None
    rows: int
    amount: Decimal | None


@dataclass(frozen=True)
class WaiverInUse:
    check_name: str
    relation: str
    waived_by: str | None
    reason: str | None
    expires_on: date | None
    count: int
    findings: Sequence[Finding]
    """Those of them that may be quoted."""


@dataclass(frozen=True)
class QuarantineTrend:
    relation: str
    reason: str
    steps: Sequence[tuple[datetime, int]]
    """Its rows, from the run in which they became that many. Oldest first."""


@dataclass(frozen=True)
class MartSize:
    relation: str
    rows: int
    published_rows: int | None


@dataclass(frozen=True)
class LastPublication:
    """The latest run that passed before this one. An earlier vouch recorded none of its figures."""

    run_at: datetime
    totals: Sequence[Total]


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    run_at: datetime
    last_publication: LastPublication | None
    newest_event_at: datetime | None
    """Of the largest mart with money."""
    checks: Sequence[CheckState]
    totals: Sequence[Total]
    marts: Sequence[MartSize]
    charts: Sequence[Chart]
    ledger: Sequence[LedgerLine]
    quarantine: Sequence[QuarantineTrend]
    waivers: Sequence[WaiverInUse]
    flagged_reasons: Sequence[FlaggedReason]
    flagged: Sequence[FlaggedGroup]
    withdrawals: Sequence[Withdrawal] = ()


@dataclass(frozen=True)
class Setting:
    """Where the reported run is, so that the page's commands and queries work as pasted."""

    database: str
    """In words: the place of the quality tables."""
    options: Sequence[str] = ()
    """Those with which a vouch command finds it."""
    prefix: str = ""
    """Starts the names of the quality schemas."""
    is_published: bool | None = None
    """None for a project that publishes nothing."""
    held_deliveries: Sequence[int] = ()
