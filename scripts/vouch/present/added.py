"""What `vouch add` prints: what it guessed, and the next command."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from vouch.core.drafts import Draft, Field
from vouch.present.figures import counted
from vouch.present.layout import sections

_LABEL = 14
_MOST_FILES = 3


def added_document(draft: Draft) -> dict[str, object]:
    return {
        "table": draft.name,
        "mart": draft.mart,
        "files": draft.files,
        "rows": draft.rows,
        "key": draft.key,
        "event_time": draft.event_time,
        "money": draft.money,
        "restricted": draft.restricted,
        "columns": [{"name": f.name, "header": f.header, "type": f.type} for f in draft.fields],
        "rules": [{"rule": r.statement, "broken_rows": r.broken_rows} for r in draft.rules],
    }


def describe_added(drafts: Sequence[Draft], notes: Sequence[str], closing: str) -> str:
    opening = "vouch guessed the following. Check it, and edit the files where it is wrong."
    return sections(opening, *(list(_table(draft)) for draft in drafts), notes, closing)


def _table(draft: Draft) -> Iterator[str]:
    more = len(draft.files) - _MOST_FILES
    files = ", ".join(draft.files[:_MOST_FILES]) + (f" and {more} more" if more > 0 else "")
    yield f"marts.{draft.mart}: {counted(draft.rows, 'row')} from {files}"
    guesses = {
        "key": ", ".join(draft.key) or "none, so rows that are alike are all kept",
        "event time": draft.event_time or ("none" if draft.is_fact else ""),
        "money": ", ".join(draft.money),
        "types": ", ".join(f"{f.name} {_type(f)}" for f in draft.fields if f.type != "text"),
        "no value": ", ".join(draft.missing_values),
        "empty": ", ".join(f"{f.name} (kept as text)" for f in draft.fields if f.is_empty),
        "refers to": ", ".join(dict.fromkeys(draft.parents.values())),
        "restricted": ", ".join(draft.restricted),
        "rules": f"{len(draft.rules)} from the data",
    }
    lines = [(label, text) for label, text in guesses.items() if text]
    lines += [
        ("flags", f"{counted(rule.broken_rows, 'row')} against: {rule.statement}")
        for rule in draft.rules
        if rule.broken_rows
    ]
    for label, text in lines:
        yield fill(
            text, 100, initial_indent=f"  {label}".ljust(_LABEL), subsequent_indent=" " * _LABEL
        )


def _type(field: Field) -> str:
    return "percent" if field.unit else field.type.partition("(")[0]
