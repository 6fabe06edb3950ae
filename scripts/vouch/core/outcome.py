"""The state of a project: its verdict, with the results and figures behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from vouch.core.checks import Result, Verdict


@dataclass(frozen=True)
class LedgerLine:
    """What became of one source table's rows, and of their money if they have any."""

    source_table: str
    relation: str
    received_rows: int
    accepted_rows: int
    quarantined_rows: int
    superseded_rows: int
    received_amount: Decimal | None = None
    accepted_amount: Decimal | None = None
    quarantined_amount: Decimal | None = None
    superseded_amount: Decimal | None = None


@dataclass(frozen=True)
class Total:
    """A model's money, which is either verified or at risk."""

    relation: str
    total_rows: int
    at_risk_rows: int
    total_amount: Decimal
    verified_amount: Decimal
    at_risk_amount: Decimal
    headline: str | None = None


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    results: Sequence[Result]
    run_id: str | None = None
    """None for results that no hook recorded."""
    ledger: Sequence[LedgerLine] = ()
    totals: Sequence[Total] = ()
