"""The merge gate's summary."""

import re
from collections.abc import Iterator

from vouch.core.checks import Result, Status
from vouch.core.review import Review, ReviewedBuild
from vouch.present.terminal import number

MOST_LINES = 50


def summarise(review: Review) -> str:
    sections = [f"## vouch: {'blocked' if review.blockers else 'ready to merge'}"]
    sections += [review.proved] if review.proved else []
    if review.blockers:
        sections += ["### Blocking", _table(["What"], [[blocker] for blocker in review.blockers])]
    if review.head and review.base:
        sections += [
            "### New failures",
            _table(
                ["Check", "Relation", "Tier", "Base", "Now"],
                list(_new_failures(review.base, review.head)),
            ),
            "### Changed totals",
            _table(
                ["Mart", "Total", "Base", "Now"], list(_changed_totals(review.base, review.head))
            ),
        ]
    elif review.head:
        sections.append("There is no build of the base to compare with.")
    return "\n\n".join(sections)


def _new_failures(base: ReviewedBuild, head: ReviewedBuild) -> Iterator[list[str]]:
    for key, result in sorted(head.results.items()):
        before = base.results.get(key)
        if result.status in (Status.FAIL, Status.ERROR) and _status(result) != _status(before):
            yield [key[1], key[0], result.tier, _status(before), _status(result)]


def _status(result: Result | None) -> str:
    if result and result.status is Status.FAIL:
        return f"fail: {number(result.observed)}"
    return result.status if result else "none"


def _changed_totals(base: ReviewedBuild, head: ReviewedBuild) -> Iterator[list[str]]:
    for key in sorted(base.totals.keys() | head.totals.keys()):
        before, now = base.totals.get(key), head.totals.get(key)
        if before != now:
            yield [*key, *("none" if total is None else f"{total:,}" for total in (before, now))]


def _table(header: list[str], lines: list[list[str]]) -> str:
    if not lines:
        return "None."
    shown = [
        header,
        ["---"] * len(header),
        *([_text(c) for c in line] for line in lines[:MOST_LINES]),
    ]
    rest = f"\n\nAnd {len(lines) - MOST_LINES} more." if len(lines) > MOST_LINES else ""
    return "\n".join(f"| {' | '.join(line)} |" for line in shown) + rest


def _text(cell: str) -> str:
    """Text that Markdown shows as it is. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&~@#$]|\b_|_\b", r"\\\g<0>", " ".join(cell.split())[:600])
