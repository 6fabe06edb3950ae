"""What `vouch status` says about a warehouse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from vouch.core.checks import Result, Verdict
from vouch.core.deliveries import Delivery, DeliveryState, Withdrawal
from vouch.core.target import Target


@dataclass(frozen=True)
class WarehouseStatus:
    published_at: datetime | None
    built_at: datetime | None
    verdict: Verdict | None
    blockers: Sequence[Result]
    deliveries: Sequence[Delivery]
    states: Mapping[int, DeliveryState]
    withdrawals: Mapping[int, Withdrawal]
    shows_withdrawn_rows: bool
    needs_build: bool
    """A delivery, a withdrawal or a waiver came after the latest build."""
    is_building: bool
    """A build is running, or the last one was cut short."""
    losses: Sequence[str]
    target: Target | None = None
    """That of another project, which takes no deliveries."""
