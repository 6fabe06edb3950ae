"""The report's charts, as inline SVG with no script or style of their own."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, tostring

import pygal
from markupsafe import Markup

from vouch.core.sql import Row

WIDE, NARROW = 1000, 380
LABEL_WIDTH = 100
MOST_MONTHS = 36


def revenue(months: Sequence[Row], width: int) -> Markup:
    """A stacked bar a month. report.js gives each bar the figures of its row in the table."""
    every = math.ceil(len(months) * LABEL_WIDTH / width)
    chart = _bars(width, show_minor_x_labels=False, x_labels_major_every=every)
    chart.x_labels = [f"{month['month']:%b %Y}" for month in months]
    chart.add("verified", [float(month["verified_revenue_brl"]) for month in months])
    chart.add("at-risk", [float(month["at_risk_revenue_brl"]) for month in months])
    return _svg(chart, ["verified", "at-risk"])


def waterfall(steps: Sequence[tuple[str, Decimal]], width: int) -> Markup:
    """The first and last steps are totals. The others float, on a bar that is not drawn."""
    floors, totals, gains, losses = [], [], [], []
    level = 0.0
    for position, (_, amount) in enumerate(steps):
        is_total, change = position in (0, len(steps) - 1), float(amount)
        floors.append(0 if is_total else min(level, level + change))
        totals.append(change if is_total else 0)
        gains.append(0 if is_total else max(change, 0))
        losses.append(0 if is_total else max(-change, 0))
        level += change
    chart = _bars(width, x_label_rotation=0 if width == WIDE else 35)
    chart.x_labels = [label for label, _ in steps]
    series = {"floor": floors, "total": totals, "verified": gains, "at-risk": losses}
    for name, values in series.items():
        chart.add(name, values)
    return _svg(chart, list(series))


def _bars(width: int, **options: Any) -> Any:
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


def _svg(chart: Any, series: list[str]) -> Markup:
    root = chart.render_tree()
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
