"""The report's charts, as inline SVG with no script or style of their own."""

import math
from datetime import date
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, tostring

import pygal
from markupsafe import Markup

from vouch.core.charts import Bars, Chart, Waterfall

WIDE, NARROW = 1000, 380
LABEL_WIDTH = 100
MOST_BARS = 36
MOST_MOVEMENTS = 12
_PERIOD_NAMES = {"day": "%d %B %Y", "week": "week of %d %B %Y", "month": "%B %Y", "year": "%Y"}
_AXIS_LABELS = {"day": "%d %b", "week": "%d %b", "month": "%b %Y", "year": "%Y"}


def period_name(starts_on: date, chart: Chart) -> str:
    return starts_on.strftime(_PERIOD_NAMES[chart.period])


def bars(chart: Bars, width: int) -> Markup:
    """A stacked bar a period. report.js gives each bar the figures of its row in the table."""
    shown = chart.bars[-MOST_BARS:]
    every = math.ceil(len(shown) * LABEL_WIDTH / width)
    drawing = _stacked(width, show_minor_x_labels=False, x_labels_major_every=every)
    drawing.x_labels = [bar.starts_on.strftime(_AXIS_LABELS[chart.period]) for bar in shown]
    drawing.add("verified", [float(bar.verified) for bar in shown])
    drawing.add("at-risk", [float(bar.at_risk) for bar in shown])
    return _svg(drawing, ["verified", "at-risk"])


def steps(chart: Waterfall) -> list[tuple[str, Decimal, int]]:
    """Each label and amount, with 1 for a gain, -1 for a loss and 0 for a balance."""
    shown = chart.movements[-MOST_MOVEMENTS:]
    return [
        ("Starting", shown[0].start, 0),
        *((name, sum((m.gains[name] for m in shown), Decimal()), 1) for name in shown[0].gains),
        *((name, sum((m.losses[name] for m in shown), Decimal()), -1) for name in shown[0].losses),
        ("Ending", shown[-1].end, 0),
    ]


def waterfall(chart: Waterfall, width: int) -> Markup:
    """The steps between the balances float, on a bar that is not drawn."""
    labels, floors, totals, gains, losses = [], [], [], [], []
    level = 0.0
    for label, amount, sign in steps(chart):
        change = float(amount) * sign
        labels.append(label)
        floors.append(min(level, level + change) if sign else 0)
        totals.append(0 if sign else float(amount))
        gains.append(max(change, 0))
        losses.append(max(-change, 0))
        level = level + change if sign else float(amount)
    drawing = _stacked(width, x_label_rotation=0 if width == WIDE else 35)
    drawing.x_labels = labels
    series = {"floor": floors, "total": totals, "verified": gains, "at-risk": losses}
    for name, values in series.items():
        drawing.add(name, values)
    return _svg(drawing, list(series))


def _stacked(width: int, **options: Any) -> Any:
    return pygal.StackedBar(
        width=width,
        height=300,
        margin=8,
        margin_right=30,
        max_scale=5,
        min_scale=3,
        show_legend=False,
        truncate_label=-1,
        value_formatter=lambda value: f"{value:,.0f}",
        style=pygal.style.Style(label_font_size=12, major_label_font_size=12),
        js=[],
        css=[],
        **options,
    )


def _svg(drawing: Any, series: list[str]) -> Markup:
    root = drawing.render_tree()
    for parent in list(root.iter()):
        for child in list(parent):
            if (
                child.tag in ("defs", "title", "desc")
                or not isinstance(child.tag, str)
                or "tooltip" in _classes(child)
            ):
                parent.remove(child)
        for position, name in enumerate(series):
            if f"serie-{position}" in _classes(parent):
                parent.set("class", name)
    root.attrib = {"viewBox": root.get("viewBox"), "aria-hidden": "true"}
    return Markup(tostring(root, encoding="unicode"))


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()
