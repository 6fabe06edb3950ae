"""The charts that a dbt project declares for its report, with their figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import ClassVar, Literal


@dataclass(frozen=True)
class Chart:
    kind: ClassVar[str]
    title: str
    note: str
    period: Literal["day", "week", "month", "year"]
    table: str
    """Where the figures come from, as `schema.table`."""


@dataclass(frozen=True)
class Bar:
    """One period's money."""

    starts_on: date | None
    """None for the rows that have no time."""
    is_complete: bool
    total: Decimal
    verified: Decimal
    at_risk: Decimal
    counts: Mapping[str, float]
    amounts: Mapping[str, Decimal]
    """Further figures, by label."""
    reasons: Sequence[tuple[str, Decimal]]
    """Why money is at risk, and how much of it, from the most to the least."""


@dataclass(frozen=True)
class Bars(Chart):
    kind = "bars"
    bars: Sequence[Bar]
    has_reasons: bool


@dataclass(frozen=True)
class Movement:
    """How a balance moved in one period. Gains and losses are by label, and both are positive."""

    starts_on: date
    start: Decimal
    gains: Mapping[str, Decimal]
    losses: Mapping[str, Decimal]
    end: Decimal


@dataclass(frozen=True)
class Waterfall(Chart):
    kind = "waterfall"
    movements: Sequence[Movement]


@dataclass(frozen=True)
class BrokenChart(Chart):
    """Its declaration does not fit its model as that was built."""

    kind = "broken"
    problem: str
