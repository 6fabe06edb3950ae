"""Sums up a comparison: its rows, its columns, its keys, its money and a few examples."""

from collections.abc import Iterator
from typing import get_args

from vouch.analysis.diff.comparison import DIFFERING, Comparison
from vouch.analysis.diff.money import event_time_of, money_by_month
from vouch.analysis.diff.sides import Side
from vouch.core.diff import (
    RESTRICTED,
    Change,
    ColumnDiff,
    Declared,
    Example,
    RelationDiff,
    Tolerance,
    Value,
)
from vouch.engines.session import Session

EXAMPLES = 3
"""For each of changed, added and removed."""
_SHOWN_IN_ORDER: tuple[Change, ...] = ("changed", "added", "removed")


def diff_relations(
    session: Session,
    name: str,
    old: str | None,
    new: str | None,
    declared: Declared,
    *,
    tolerance: Tolerance | None = None,
    examples: int = EXAMPLES,
) -> RelationDiff:
    """`old` and `new` are SQL that can follow `from`, or None for a version that does not exist."""
    if old is None or new is None:
        was, now = (session.value(f"select count(*) from {r}") if r else None for r in (old, new))
        return RelationDiff(name, was, now, added=now or 0, removed=was or 0)
    comparison = Comparison(
        session, Side.of(session, old), Side.of(session, new), declared, tolerance
    )
    with comparison.run():
        return summarise(comparison, name, examples)


def summarise(comparison: Comparison, name: str, examples: int = EXAMPLES) -> RelationDiff:
    """While the comparison runs."""
    session = comparison.session
    counts = dict(session.execute(f"select change, count(*) from {DIFFERING} group by 1").tuples)
    added, removed, changed = (counts.get(change, 0) for change in get_args(Change))
    (old_rows, old_nulls), (new_rows, new_nulls) = (
        _count(comparison, side) for side in (comparison.old, comparison.new)
    )
    months = list(money_by_month(comparison)) if counts else []
    event_time = event_time_of(comparison) if months else None
    return RelationDiff(
        name,
        old_rows,
        new_rows,
        key=[pair.name for pair in comparison.key],
        added=added,
        removed=removed,
        changed=changed,
        columns=list(_columns(comparison)) if changed else [],
        column_changes=comparison.column_changes,
        ignored=[pair.name for pair in comparison.ignored],
        null_keys=(old_nulls, new_nulls),
        repeated_keys=comparison.repeated_keys,
        event_time=event_time.name if event_time else None,
        months=months,
        examples=[
            example
            for change in _SHOWN_IN_ORDER
            if change in counts
            for example in _examples(comparison, change, examples)
        ],
    )


def _count(comparison: Comparison, side: Side) -> tuple[int, ...]:
    """Its rows, and those whose key has a NULL."""
    has_null = " or ".join(f"k{n} is null" for n, _ in enumerate(comparison.key, 1)) or "false"
    rows = comparison.selected(side, comparison.key, [])
    counts = f"select count(*), count(*) filter (where {has_null}) from ({rows}) as keyed"
    return comparison.session.execute(counts).tuples[0]


def _columns(comparison: Comparison) -> Iterator[ColumnDiff]:
    for pair in comparison.values:
        counted = comparison.session.execute(f"""
            select {comparison.macros._value_change(*comparison.cells(pair))}, count(*)
            from {DIFFERING}
            where change = 'changed' and {comparison.differs(pair)}
            group by 1
        """)
        if counts := dict(counted.tuples):
            yield ColumnDiff(
                pair.name, *(counts.get(c, 0) for c in ("filled", "emptied", "rewritten"))
            )


def _examples(comparison: Comparison, change: Change, most: int) -> Iterator[Example]:
    """The first by their keys, of which the shorter comes first, so that 9 is before 10."""
    cells = [cell for pair in comparison.values for cell in comparison.cells(pair)]
    texts = [f"cast({cell} as text) as text_{cell}" for cell in cells]
    marks = [
        f"{comparison.differs(pair)} as differs_{n}" for n, pair in enumerate(comparison.values)
    ]
    found = comparison.session.rows(f"""
        select {", ".join(["row_key", *texts, *marks])}
        from {DIFFERING}
        where change = '{change}'
        order by {", ".join(["length(row_key)", 'row_key collate "C"', *cells[:20]])}
        limit {most}
    """)
    for row in found:
        values = []
        for n, pair in enumerate(comparison.values):
            if change != "changed" or row[f"differs_{n}"]:
                old, new = (row[f"text_{cell}"] for cell in comparison.cells(pair))
                if pair.is_number:
                    old, new = pair.old.shown(old), pair.new.shown(new)
                if comparison.is_restricted(pair):
                    old, new = (None if text is None else RESTRICTED for text in (old, new))
                values.append(Value(pair.name, old, new))
        is_hidden = any(map(comparison.is_restricted, comparison.key))
        yield Example(change, RESTRICTED if is_hidden else row["row_key"], values)
