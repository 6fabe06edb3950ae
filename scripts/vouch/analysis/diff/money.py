"""The money of each month, on both sides of a comparison."""

from collections.abc import Iterator
from decimal import Decimal

from vouch.analysis.diff.comparison import Comparison
from vouch.analysis.diff.sides import Pair, Side
from vouch.core.columns import MONEY_NAME
from vouch.core.diff import MonthDiff

_ENOUGH = 3
"""Once so many columns differ, no more are taken for money by their names alone."""


def event_time_of(comparison: Comparison) -> Pair | None:
    declared = comparison.declared
    named = [comparison.find(declared.event_time)] if declared.event_time else comparison.pairs
    times = (pair for pair in named if pair and pair.old.kind == pair.new.kind == "time")
    shown = (p for p in times if p not in comparison.ignored and not comparison.is_restricted(p))
    return next(shown, None) if declared.event_time or declared.is_model else None


def money_by_month(comparison: Comparison) -> Iterator[MonthDiff]:
    """In the columns that are declared as money, and then in those that are named like it."""
    numbers = [p for p in comparison.values if p.is_number and not comparison.is_restricted(p)]
    declared = [pair for pair in numbers if pair in map(comparison.find, comparison.declared.money)]
    named = [pair for pair in numbers if pair not in declared and MONEY_NAME.search(pair.name)]
    if not (money := declared + named if comparison.declared.is_model else declared):
        return
    old, new = (_totals(comparison, side, money) for side in (comparison.old, comparison.new))
    months = sorted(old.keys() | new.keys(), key=lambda month: (month is None, month))
    differing: set[Pair] = set()
    for n, pair in enumerate(money):
        if pair not in declared and len(differing) >= _ENOUGH:
            return
        for month in months:
            was, now = (Decimal(side[month][n] or 0 if month in side else 0) for side in (old, new))
            if was != now:
                differing.add(pair)
                yield MonthDiff(pair.name, month, was, now)


def _totals(
    comparison: Comparison, side: Side, money: list[Pair]
) -> dict[str | None, list[Decimal | None]]:
    """Months are those of UTC. Floats are summed as decimals, and NaN or infinity is left out."""
    time, month = event_time_of(comparison), "cast(null as text)"
    if time:
        is_zoned = (time.old if side is comparison.old else time.new).is_zoned
        in_utc = "timezone('UTC', k1)" if is_zoned else "k1"
        month = f"left(cast(cast({in_utc} as date) as text), 7)"
    sums = (
        f"sum(case when cast(v{n} as double precision) between -1e25 and 1e25 "
        f"then cast(v{n} as decimal(38, 6)) end)"
        for n, _ in enumerate(money, 1)
    )
    rows = comparison.selected(side, [time] if time else [], money)
    totals = f"select {month}, {', '.join(sums)} from ({rows}) as amounts group by 1"
    return {month: amounts for month, *amounts in comparison.session.execute(totals).tuples}
