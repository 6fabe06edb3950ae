"""Picks out the rows that a check's findings are about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from vouch.analysis.diff.comparison import Comparison
from vouch.analysis.diff.sides import Side
from vouch.core.checks import Finding
from vouch.core.columns import find_column
from vouch.core.diff import Change
from vouch.core.explanation import Subject
from vouch.core.sql import identifier
from vouch.dbt_bridge.macros import Macros
from vouch.engines.session import Session

BEHIND = "vouch_behind"
"""The temporary table that holds them."""
CHANGES: dict[str, tuple[Change, ...]] = {
    "rows_kept": ("removed",),
    "values_kept": ("changed",),
    "new_rows_alike": ("added", "changed"),
    "closed_months_kept": ("changed", "removed", "added"),
    "time_moves_on": ("removed",),
}
"""For each comparison, the kinds of differing row that can be behind it, the likeliest first."""


@dataclass(frozen=True)
class Picked:
    what: str
    among: str | None
    """The relation that they are some of, or None for rows that a test has put together."""
    columns: list[str]
    """Those that the check judges."""
    named: Sequence[str] = ()
    """Others that its SQL names."""


def pick_by_check(session: Session, subject: Subject, findings: str) -> Picked | None:
    """None where the findings are figures, and no row is at fault."""
    table, check = subject.table, subject.check
    columns = list(check.get("columns", ()))
    if query := check.get("query"):
        return _returned_by(session, subject, f"({query}\n) as returned", columns)
    if not table:
        return None
    if flag := check.get("flag"):
        _keep(session, f"select * from {table} where {flag}")
        return Picked("break the rule", table, columns)
    macros, held = Macros(engine=session.engine), session.columns(table)
    key = [find_column(held, name) for name in check.get("finding_key", ())]
    if check.get("shows_whole_row"):
        text = macros._sql("row_as_json", "judged")
    elif key and all(key):
        text = macros._text([identifier(column.name) for column in key if column])
    else:
        return None
    judged = macros._table(table, "judged", check.get("where"))
    keys = f"select finding_key from ({findings}) as found"
    _keep(session, f"select * from {judged} where {text} in ({keys})")
    return Picked("are behind them", table, columns)


def pick_by_comparison(
    session: Session, subject: Subject, kind: str, published: str, findings: list[Finding]
) -> Picked | None:
    if not subject.table:
        return None
    old, new = Side.of(session, published), Side.of(session, subject.table)
    comparison = Comparison(session, old, new, subject.declared)
    words = " ".join(f"`{found.finding_key}` {found.finding_value}" for found in findings).lower()
    named = [pair for pair in comparison.values if f"`{pair.name.lower()}`" in words]
    if not comparison.key + comparison.values:
        return None
    with comparison.run():
        for change in CHANGES[kind] if comparison.key or kind != "values_kept" else ("added",):
            rows = comparison.rows_that_were(change, named if change == "changed" else ())
            if session.value(f"select exists ({rows})"):
                _keep(session, rows)
                among = published if change == "removed" else subject.table
                what = f"were {change} since the last publication"
                return Picked(what, among, [pair.name for pair in named])
    return None


def _returned_by(session: Session, subject: Subject, returned: str, judged: list[str]) -> Picked:
    """Where the test returns the relation's key, the relation's own rows say more."""
    given, held = session.columns(returned), session.columns(subject.table or returned)
    words = set(re.findall(r"\w+", returned.lower()))
    named = [column.name for column in given if column.name.lower() in words]
    key = [(find_column(given, name), find_column(held, name)) for name in subject.declared.key]
    if subject.table and key and all(ours and ours == theirs for ours, theirs in key):
        listed = ", ".join(identifier(column.name) for column, _ in key if column)
        own = f"select * from {subject.table} where ({listed}) in (select {listed} from {returned})"
        if session.value(
            f"select count(*) = (select count(*) from {returned}) from ({own}) as own"
        ):
            _keep(session, own)
            return Picked("are behind them", subject.table, judged, named)
    _keep(session, f"select * from {returned}")
    return Picked("are returned by the test", None, judged, named)


def _keep(session: Session, query: str) -> None:
    session.execute(f"drop table if exists {session.temporary}.{BEHIND}")
    session.execute(f"create temporary table {BEHIND} as {query}")
