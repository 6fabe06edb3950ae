"""The figures and lengths of the report's charts, which the page draws with CSS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from vouch.core.charts import Bar, Chart, Movement

MOST_BARS = 36
MOST_MOVEMENTS = 120
MOVEMENTS_IN_SPAN = 12
_PERIOD_NAMES = {"day": "%d %B %Y", "week": "week of %d %B %Y", "month": "%B %Y", "year": "%Y"}
_AXIS_LABELS = {
    "day": ("%d", "%b"),
    "week": ("%d", "%b"),
    "month": ("%b", "%Y"),
    "year": ("%Y", ""),
}


@dataclass(frozen=True)
class Segment:
    """One line of a waterfall."""

    label: str
    amount: Decimal
    kind: str
    start: str
    length: str


def period_name(starts_on: date | None, chart: Chart) -> str:
    return starts_on.strftime(_PERIOD_NAMES[chart.period]) if starts_on else f"No {chart.period}"


def axis_label(starts_on: date, chart: Chart) -> tuple[str, str]:
    """The period, and the longer one that it is in."""
    short, long = _AXIS_LABELS[chart.period]
    return starts_on.strftime(short), starts_on.strftime(long)


def rounded(amount: Decimal) -> str:
    """At most three digits, to fit on a bar."""
    for suffix, size in (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3)):
        if abs(amount) >= size * Decimal("0.9995"):
            scaled = amount / size
            return f"{scaled:.{1 if abs(scaled) < Decimal('99.95') else 0}f}{suffix}"
    return f"{amount:.0f}"


def length(part: Decimal | float, whole: Decimal | float) -> str:
    """In CSS."""
    return f"{max(float(part) / float(whole), 0):.1%}" if whole else "0%"


def tallest(bars: Sequence[Bar]) -> Decimal:
    return max(max(bar.verified, Decimal()) + abs(bar.at_risk) for bar in bars)


def added_up(bars: Sequence[Bar]) -> Bar:
    total, verified, at_risk = (
        sum((getattr(bar, name) for bar in bars), Decimal())
        for name in ("total", "verified", "at_risk")
    )
    counts = {label: sum(bar.counts.get(label, 0) for bar in bars) for label in bars[0].counts}
    amounts = _sums([bar.amounts for bar in bars])
    return Bar(None, True, total, verified, at_risk, counts, amounts, [])


def waterfall(movements: Sequence[Movement]) -> list[Segment]:
    """From the start of the first period to the end of the last."""
    level = movements[0].start
    spans = [("Starting", "balance", Decimal(), level)]
    for kind, sign, moves in (
        ("gain", 1, [movement.gains for movement in movements]),
        ("loss", -1, [movement.losses for movement in movements]),
    ):
        for label, amount in _sums(moves).items():
            spans.append((label, kind, level, level := level + sign * amount))
    spans.append(("Ending", "balance", Decimal(), movements[-1].end))

    ends = [end for span in spans for end in span[2:]]
    lowest, width = min(ends), max(ends) - min(ends)
    return [
        Segment(label, b - a, kind, length(min(a, b) - lowest, width), length(abs(b - a), width))
        for label, kind, a, b in spans
    ]


def _sums(figures: Sequence[Mapping[str, Decimal]]) -> dict[str, Decimal]:
    return {
        label: sum((f.get(label, Decimal()) for f in figures), Decimal()) for label in figures[0]
    }
