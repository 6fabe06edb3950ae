"""The state of a project: its verdict, with the results and figures behind it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from vouch.core.checks import Result, Status, Verdict


@dataclass(frozen=True)
class LedgerLine:
    """What became of one source table's rows, and of their money if they have any."""

    source_table: str
    relation: str
    received_rows: int
    accepted_rows: int
    quarantined_rows: int
    superseded_rows: int
    deletions: int = 0
    """Those of the superseded rows that mark a deletion."""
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
    gross_at_risk: Decimal | None = None
    """The amounts at risk by their size, so that a negative one cannot hide a positive one."""
    in_quarantine: Decimal = Decimal()
    rows_of_unknown_money: int = 0

    @property
    def exposed_amount(self) -> Decimal:
        """What a reader is shown as at risk."""
        return self.gross_at_risk or abs(self.at_risk_amount)

    @property
    def received_amount(self) -> Decimal:
        """What the verified share is a share of."""
        return self.verified_amount + self.exposed_amount + self.in_quarantine


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    results: Sequence[Result]
    run_id: str | None = None
    """None for results that no hook recorded."""
    ledger: Sequence[LedgerLine] = ()
    totals: Sequence[Total] = ()


@dataclass(frozen=True)
class Built:
    outcome: Outcome
    published_in: str | None
    """Where analysts read this build or an earlier one, or None if none has passed."""
    unjudged: Mapping[str, Sequence[str]]
    """The models that were not fully compared with their last publication, by the reason."""
    held_deliveries: Sequence[int] = ()


@dataclass(frozen=True)
class Publication:
    """What a build that passed hands over. Each table is named as `schema.table`."""

    marts: Collection[str]
    snapshots: Collection[str]
    baselines: Mapping[str, str]
    """The models that the next build is compared with, and the name that each is kept under."""

    def shows(self, table: str) -> bool:
        """Whether analysts get this table."""
        return table in self.marts or table.startswith("quality.")


def is_fault_of_the_code(result: Result) -> bool:
    """An error or a failing unit test, which no waiver can accept."""
    is_unit_test = (result.unique_id or "").startswith("unit_test.")
    return result.status is Status.ERROR or (is_unit_test and result.status is Status.FAIL)
