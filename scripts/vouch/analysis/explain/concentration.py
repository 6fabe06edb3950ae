"""Finds the values that the rows behind a finding share, and that other rows do not."""

import math
from collections.abc import Sequence

from vouch.analysis.explain.rows import BEHIND
from vouch.core.columns import Column
from vouch.core.explanation import Concentration
from vouch.core.sql import identifier, literal
from vouch.engines.session import Session

_MOST = 3
_LEAST_SHARE = 0.3
_LEAST_EVIDENCE = 7
"""The log of a likelihood ratio of about 1,000 to 1, since many values are tried."""


def concentrations(
    session: Session, columns: Sequence[Column], among: str, count: int, total: int
) -> list[Concentration]:
    """Times count by their day and by their month."""
    facets = [facet for column in columns for facet in _facets(column)]
    if not facets or not 1 < count < total:
        return []
    commonest = " union all ".join(
        f"""(
            select {n} as facet, {value} as value, count(*) as row_count from {BEHIND}
            group by 2 having count(*) >= {math.ceil(_LEAST_SHARE * count)}
        )"""
        for n, (_, value) in enumerate(facets)
    )
    if not (common := sorted(session.execute(commonest).tuples, key=str)):
        return []
    counts = ", ".join(f"count(*) filter (where {_is(facets[n][1], v)})" for n, v, _ in common)
    (everywhere,) = session.execute(f"select {counts} from {among}").tuples
    found = [
        Concentration(facets[n][0], value, rows, rows / count, max(of_all, rows) / total)
        for (n, value, rows), of_all in zip(common, everywhere, strict=True)
    ]
    found.sort(key=lambda each: -_evidence(each, count))
    best: dict[str, Concentration] = {}
    for each in found:
        if each.share >= 1.5 * each.share_of_all and _evidence(each, count) >= _LEAST_EVIDENCE:
            best.setdefault(each.column, each)
    return list(best.values())[:_MOST]


def _facets(column: Column) -> list[tuple[str, str]]:
    name = identifier(column.name)
    if column.kind == "time":
        day = f"cast(cast({name} as date) as text)"
        return [(column.name, day), (column.name, f"left({day}, 7)")]
    is_category = column.kind in ("text", "integer", "boolean", "uuid") or column.labels
    return [(column.name, f"cast({name} as text)")] if is_category else []


def _is(facet: str, value: str | None) -> str:
    return f"{facet} is null" if value is None else f"{facet} = {literal(value)}"


def _evidence(found: Concentration, count: int) -> float:
    """How much likelier its own share makes so many rows than the share among all rows does."""
    shares = (found.share, found.share_of_all), (1 - found.share, 1 - found.share_of_all)
    return count * sum(
        own * math.log(own / usual) for own, usual in shares if own > 0 and usual > 0
    )
