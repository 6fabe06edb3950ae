"""What the report says about a project's state."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from vouch.core.charts import Chart
from vouch.core.checks import Check, Result, Status, Tier, Verdict
from vouch.core.deliveries import Withdrawal
from vouch.core.outcome import LedgerLine, Total


@dataclass(frozen=True)
class CheckState:
    check: Check
    result: Result
    history: Sequence[tuple[Status, Tier]]
    """In the recent runs that reached it, oldest first."""
    run_at: datetime | None
    """None if it has never run."""
    limit_minutes: float | None
    """For a check of freshness, the age past which it fails."""
    stop_minutes: float | None


@dataclass(frozen=True)
class FlaggedRow:
    relation: str
    row_key: str
    reason: str
    action: str
    amount: Decimal | None = None
    owner: str | None = None


@dataclass(frozen=True)
class WaiverInUse:
    check_name: str
    findings: int
    waived_by: str = ""
    reason: str = ""
    expires_on: date | None = None


@dataclass(frozen=True)
class QuarantineTrend:
    relation: str
    reason: str
    rows: Sequence[int]
    """In each recent run, oldest first."""


@dataclass(frozen=True)
class Report:
    """Its times are in UTC."""

    verdict: Verdict
    run_at: datetime
    last_passed_at: datetime | None
    newest_event_at: datetime | None
    """Of the largest mart with money."""
    checks: Sequence[CheckState]
    totals: Sequence[Total]
    charts: Sequence[Chart]
    ledger: Sequence[LedgerLine]
    quarantine: Sequence[QuarantineTrend]
    waivers: Sequence[WaiverInUse]
    flagged: Sequence[FlaggedRow]
    """The first of `flagged_count`, which are all in `violations_table`."""
    flagged_count: int
    violations_table: str
    withdrawals: Sequence[Withdrawal] = ()
