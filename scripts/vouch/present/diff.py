"""What `vouch diff` prints."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from unicodedata import normalize

from vouch.core.columns import ColumnChange
from vouch.core.diff import Diffs, Example, RelationDiff, Value
from vouch.present.cells import LONGEST, cell, grid
from vouch.present.figures import counted

_MOST_MONTHS = 12
_MOST_VALUES = 8


def diff_document(diff: RelationDiff) -> dict[str, object]:
    return asdict(diff) | {
        "columns": {column.name: column.changed for column in diff.columns},
        "values": {column.name: _fates(asdict(column)) for column in diff.columns},
        "null_keys": dict(zip(("old", "new"), diff.null_keys, strict=True)),
        "repeated_keys": dict(zip(("old", "new"), diff.repeated_keys, strict=True)),
        "is_same": diff.is_same,
    }


def diffs_document(diffs: Diffs) -> dict[str, object]:
    return vars(diffs) | {"relations": list(map(diff_document, diffs.relations))}


def describe_diffs(diffs: Diffs) -> str:
    is_alone = len(diffs.relations) == 1
    shown = [diff for diff in diffs.relations if is_alone or not diff.is_same]
    sections = [f"Old: {diffs.old}\nNew: {diffs.new}"]
    if len(shown) > 1:
        counts = [[d.name, f"{d.added:,}", f"{d.removed:,}", f"{d.changed:,}"] for d in shown]
        sections.append(grid([["Rows", "added", "removed", "changed"], *counts], texts=1))
    # Of a whole new or gone relation there is no more to say than its count.
    sections += [
        _relation(d, is_alone) for d in shown if is_alone or None not in (d.old_rows, d.new_rows)
    ]
    closing = [f"{name} was not compared: {why}." for name, why in diffs.not_compared.items()]
    for words, side in (("Only in the new", "old_rows"), ("Only in the old", "new_rows")):
        if len(shown) > 1 and (names := [d.name for d in shown if getattr(d, side) is None]):
            closing.append(textwrap.fill(f"{words}: {', '.join(names)}.", 100))
    if same := len(diffs.relations) - len(shown):
        closing.append(f"No difference in {counted(same, 'other mart' if shown else 'mart')}.")
    if differing := [diff for diff in shown if not diff.is_same]:
        rows = sum(diff.added + diff.removed + diff.changed for diff in differing)
        places = "" if is_alone else f" in {counted(len(differing), 'mart')}"
        closing.append(f"{counted(rows, 'row differs', 'rows differ')}{places}.")
    elif is_alone:
        closing.append("No row differs.")
    return "\n\n".join([*sections, "\n".join(closing)]).rstrip()


def _fates(counts: dict[str, object]) -> dict[str, object]:
    return {fate: counts[fate] for fate in ("filled", "emptied", "rewritten")}


def _relation(diff: RelationDiff, is_alone: bool) -> str:
    if diff.old_rows is None or diff.new_rows is None:
        rows = counted(diff.added + diff.removed, "row")
        side = "new" if diff.old_rows is None else "old"
        return f"{diff.name} is only in the {side}, with {rows}."
    counts = f"{diff.added:,} added, {diff.removed:,} removed, {diff.changed:,} changed"
    ignored = [f"Not compared: {', '.join(diff.ignored)}."] if diff.ignored and is_alone else []
    parts = ["\n".join([*_notes(diff), *ignored]), _columns(diff), _months(diff), _examples(diff)]
    body = textwrap.indent("\n\n".join(filter(None, parts)), "  ")
    return f"{diff.name}: {'no difference' if diff.is_same else counts}\n{body}"


def _notes(diff: RelationDiff) -> Iterator[str]:
    rows = f"{diff.old_rows:,} old and {counted(diff.new_rows or 0, 'new row')}"
    if diff.key:
        yield f"{rows}, paired by {', '.join(diff.key)}."
    elif diff.added and diff.removed:
        yield f"{rows}. With no key, a changed row counts as removed and added: give --key."
    else:
        yield f"{rows}."
    for what, (old, new) in (("has a NULL", diff.null_keys), ("repeats", diff.repeated_keys)):
        if old or new:
            yield f"The key {what} in {old:,} old and {counted(new, 'new row')}."
    yield from map(_column_change, diff.column_changes)


def _column_change(change: ColumnChange) -> str:
    if change.old_type is None:
        return f"The column {change.name} ({change.new_type}) is new, and not compared."
    if change.new_type is None:
        return f"The column {change.name} ({change.old_type}) is gone."
    return f"The column {change.name} was {change.old_type}, and is {change.new_type}."


def _columns(diff: RelationDiff) -> str:
    lines = [
        [cell(c.name), *(f"{n:,}" for n in (c.changed, c.filled, c.emptied, c.rewritten))]
        for c in sorted(diff.columns, key=lambda column: -column.changed)
    ]
    header = ["Column", "changed", "filled", "emptied", "rewritten"]
    return grid([header, *lines], texts=1) if lines else ""


def _months(diff: RelationDiff) -> str:
    """Where there are many, the months that moved most."""
    lines = []
    for column in dict.fromkeys(month.column for month in diff.months):
        months = [month for month in diff.months if month.column == column]
        largest = sorted(months, key=lambda month: -abs(month.new - month.old))[:_MOST_MONTHS]
        undated = "no month" if diff.event_time else "all rows"
        lines += [
            [column, m.month or undated, f"{m.old:,.2f}", f"{m.new:,.2f}", f"{m.new - m.old:+,.2f}"]
            for m in months
            if m in largest
        ]
        if others := [month.new - month.old for month in months if month not in largest]:
            lines.append([column, counted(len(others), "other"), "", "", f"{sum(others):+,.2f}"])
    header = [
        "Money",
        f"month of {diff.event_time}" if diff.event_time else "",
        "old",
        "new",
        "difference",
    ]
    return grid([header, *lines], texts=2) if lines else ""


def _examples(diff: RelationDiff) -> str:
    changed = [
        [cell(example.key) if not n else "", cell(value.column), *_old_and_new(value)]
        for example in diff.examples
        if example.change == "changed"
        for n, value in enumerate(example.values[:_MOST_VALUES])
    ]
    whole = [_whole_row(diff, example) for example in diff.examples if example.change != "changed"]
    key = [", ".join(diff.key)] if diff.key else []
    tables = [grid([[f"Changed {key[0]}", "column", "old", "new"], *changed])] if changed else []
    if whole:
        first = next(example for example in diff.examples if example.change != "changed")
        names = [cell(value.column) for value in first.values[:_MOST_VALUES]]
        more = ["..."] * (len(first.values) > _MOST_VALUES)
        tables.append(grid([["Row", *key, *names, *more], *(row + more for row in whole)]))
    return "\n\n".join(tables)


def _whole_row(diff: RelationDiff, example: Example) -> list[str]:
    texts = [v.new if example.change == "added" else v.old for v in example.values[:_MOST_VALUES]]
    return [example.change, *([cell(example.key)] if diff.key else []), *map(cell, texts)]


def _old_and_new(value: Value) -> list[str]:
    """A long text is shown from shortly before where it differs."""
    old, new = value.old or "", value.new or ""
    if old != new and normalize("NFKC", old) == normalize("NFKC", new):
        # They look alike, as an accent does whether or not it is stored apart from its letter.
        return [cell(ascii(old)), cell(ascii(new))]
    differing = (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    same = next(differing, min(len(old), len(new)))
    if same < LONGEST - 10 or max(len(old), len(new)) <= LONGEST:
        return [cell(value.old), cell(value.new)]
    return [cell(f"...{text[same - 10 :]}") for text in (old, new)]
