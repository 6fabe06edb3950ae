"""The merge gate's summary: the decision, and then what a reviewer needs to act on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from vouch.core.checks import Result, Status
from vouch.core.diff import Example, MonthDiff, RelationDiff
from vouch.core.review import CheckChange, Decision, Review
from vouch.present.wording import observed

MOST_BYTES = 60_000
"""A comment on GitHub holds 65,536 characters."""
_LONGEST_CELL = 400
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ABOUT_A_VALUE = re.compile(
    r"(Conversion|Invalid Input|Constraint|Out of Range) Error|violates|duplicate key"
    r"|invalid (input|value)|malformed|value (?=\")|DETAIL|out of range"
)

Line = Sequence[str]


def summarise(review: Review) -> str:
    """As many lines of each table as fit."""
    for most in (40, 20, 10, 5, 2, 1):
        summary = "\n\n".join(_Summary(review, most).parts())
        if len(summary.encode()) <= MOST_BYTES:
            break
    return summary


def blockers(review: Review) -> list[str]:
    failures = [f"{_name(f.result)}: {_cause(f.result)}" for f in review.blocking_failures]
    return failures + [f"{p.subject}: {_without_data(p.text)}" for p in review.problems]


class _Summary:
    def __init__(self, review: Review, most: int) -> None:
        self.review, self.most = review, most
        self.differing = [diff for diff in review.relations if not diff.is_same]

    def parts(self) -> Iterator[str]:
        yield f"## vouch: {self.review.decision}"
        yield " ".join(self._reasons())
        yield from self._failures()
        yield from self._weakenings()
        yield from self._marts()
        yield from self._other_changes()
        yield from self._inherited()
        yield " ".join(map(_text, self.review.notes))

    def _reasons(self) -> Iterator[str]:
        review = self.review
        if failing := len(review.blocking_failures):
            yield f"**The change makes {_count(failing, 'blocking check')} fail.**"
        if review.problems:
            yield f"**{_count(len(review.problems), 'problem')} must be solved.**"
        if review.weakenings:
            weakens = f"The change weakens {_count(len(review.weakenings), 'check')}"
            if review.accepts_weaker:
                yield f"{weakens}, which was accepted."
            else:
                yield f"**{weakens}.** If that is meant, run the gate with `--accept-weaker`."
        elif review.decision is Decision.READY:
            yield "No blocking check newly fails" + (
                ", and none is weakened." if review.has_base else "."
            )
        if self.differing:
            yield f"**It changes the data of {_count(len(self.differing), 'mart')}.**"
        if review.uncompared:
            yield f"{_count(len(review.uncompared), 'mart')} could not be compared."
        elif review.has_base and not self.differing:
            yield "No row of any mart changes."

    def _failures(self) -> Iterator[str]:
        review = self.review
        if review.new_failures:
            failures = sorted(review.new_failures, key=lambda failure: not failure.result.blocks)
            yield "### New failures"
            yield self._table(
                ["Check", "Relation", "Tier", "Base", "Now", "What it means"],
                [
                    [r.check_name, r.relation, r.tier, _status(before), _status(r), _cause(r)]
                    for r, before in ((failure.result, failure.before) for failure in failures)
                ],
            )
        if review.problems:
            yield "### Problems"
            yield self._table(
                ["What", "To solve"], [[p.subject, _without_data(p.text)] for p in review.problems]
            )

    def _weakenings(self) -> Iterator[str]:
        if self.review.weakenings:
            yield "### Weakened checks"
            yield self._changes(self.review.weakenings, self.most * 4)

    def _marts(self) -> Iterator[str]:
        review = self.review
        if not (self.differing or review.uncompared):
            return
        yield "### Changed marts"
        if self.differing:
            yield self._table(
                ["Mart", "Rows", "Added", "Removed", "Changed", "Columns that differ"],
                [self._overview(diff) for diff in self.differing],
            )
        if same := [diff.name for diff in review.relations if diff.is_same]:
            yield f"The same, row for row: {self._listed(same)}."
        if review.uncompared:
            yield self._table(
                ["Not compared", "Why"],
                [[p.subject, _without_data(p.text)] for p in review.uncompared],
            )
        for diff in self.differing[: self.most // 2]:
            yield from self._details(diff)

    def _overview(self, diff: RelationDiff) -> Line:
        sizes = ["none" if rows is None else f"{rows:,}" for rows in (diff.old_rows, diff.new_rows)]
        columns = [f"{column.name} ({column.changed:,})" for column in diff.columns] + [
            f"{c.name} ({_retyping(c.old_type, c.new_type)})" for c in diff.column_changes
        ]
        is_whole = diff.old_rows is None or diff.new_rows is None
        return [
            diff.name,
            " → ".join(dict.fromkeys(sizes)),
            *(f"{count:,}" for count in (diff.added, diff.removed, diff.changed)),
            "" if is_whole else ", ".join(columns),
        ]

    def _details(self, diff: RelationDiff) -> Iterator[str]:
        if diff.old_rows is None or diff.new_rows is None or not (diff.months or diff.examples):
            return
        yield f"#### {_text(diff.name)}"
        if not diff.key:
            yield "It has no key, so a changed row counts as one removed and one added."
        for what, (old, new) in (("NULL", diff.null_keys), ("repeated", diff.repeated_keys)):
            if old != new:
                yield f"Rows with a {what} key: {old:,} → {new:,}."
        if diff.months:
            month = f"Month of {diff.event_time}" if diff.event_time else "Month"
            undated = "none" if diff.event_time else "all"
            yield self._table(
                ["Total of", month, "Base", "Now", "Difference"],
                [[m.column, m.month or undated, *_amounts(m)] for m in diff.months],
            )
        if diff.examples:
            yield self._table(
                ["Example", ", ".join(diff.key) or "Key", "Values"],
                [[example.change, example.key, _values(example)] for example in diff.examples],
            )

    def _other_changes(self) -> Iterator[str]:
        if others := [change for change in self.review.check_changes if not change.is_weaker]:
            yield "### Other changes to checks"
            yield self._changes(others, self.most)
        if gaps := self.review.tolerated_gaps:
            yield "### New gaps in the definition of done, which do not block"
            yield f"{self._listed(gaps)}."

    def _inherited(self) -> Iterator[str]:
        review = self.review
        if not (review.old_failures or review.old_gaps):
            return
        yield "### Already in the base, and not blocking"
        if review.old_failures:
            yield self._table(
                ["Check", "Relation", "Tier", "Now"],
                [[r.check_name, r.relation, r.tier, _status(r)] for r in review.old_failures],
            )
        if review.old_gaps:
            counts = Counter(requirement for _, requirement in review.old_gaps).most_common()
            yield (
                f"{_count(len(review.old_gaps), 'gap')} in the definition of done, which "
                f"`vouch coverage` lists: {', '.join(f'{n} {name}' for name, n in counts)}."
            )

    def _changes(self, changes: Sequence[CheckChange], most: int) -> str:
        """Many checks with one cause, such as a macro, share a line."""
        by_cause = defaultdict(list)
        for change in changes:
            by_cause[change.change].append(change)
        lines: list[Line] = []
        for cause, alike in by_cause.items():
            if len(alike) > (3 if cause.startswith("rests on") else max(most // 4, 1)):
                names = self._listed([change.check_name for change in alike], escape=False)
                lines.append([f"{len(alike)} checks: {names}", "", cause])
            else:
                lines += [[change.check_name, change.relation, cause] for change in alike]
        return self._table(["Check", "Relation", "Change"], lines, most)

    def _listed(self, items: Sequence[str], *, escape: bool = True) -> str:
        most = self.most if escape else 3
        shown = ", ".join(map(_text if escape else str, items[:most]))
        return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")

    def _table(self, header: Line, lines: Sequence[Line], most: int | None = None) -> str:
        most = most or self.most
        shown = [map(_text, header), ["---"] * len(header), *(map(_text, x) for x in lines[:most])]
        table = "\n".join(f"| {' | '.join(line)} |" for line in shown)
        rest = len(lines) - most
        return f"{table}\n\nAnd {rest:,} more, which `--json` lists." if rest > 0 else table


def _name(result: Result) -> str:
    return f"{result.check_name} on {result.relation}"


def _cause(result: Result) -> str:
    """An error's message or a unit test's, whose rows are the project's own. Never a finding."""
    has_message = result.status is Status.ERROR or str(result.unique_id).startswith("unit_test.")
    if has_message and result.examples:
        return _without_data(str(result.examples[0]))
    return "" if result.description == result.check_name else result.description or ""


def _without_data(message: str) -> str:
    """A database quotes the value that it could not take, and that may be a restricted column's."""
    message = _COLOUR.sub("", message)
    if not (error := _ABOUT_A_VALUE.search(message)):
        return message
    first_line = message[error.end() :].partition("\n")[0]
    words = re.split(r"['\"(]|(?<![\w])[-+]?[0-9]", first_line, maxsplit=1)
    return message[: error.end()] + words[0] + "…" * (len(words) > 1)


def _status(result: Result | None) -> str:
    if result and result.status is Status.FAIL:
        return f"fail: {observed(result) or '-'}"
    return result.status if result else "none"


def _retyping(old: str | None, new: str | None) -> str:
    return "new" if old is None else "removed" if new is None else f"{old} → {new}"


def _amounts(month: MonthDiff) -> list[str]:
    amounts = f"{month.old:,f}", f"{month.new:,f}", f"{month.new - month.old:+,f}"
    return list(map(_value, amounts))


def _values(example: Example) -> str:
    def shown(old: str | None, new: str | None) -> str:
        if example.change == "changed":
            return f"{_value(old)} → {_value(new)}"
        return _value(new if example.change == "added" else old)

    return "; ".join(f"{value.column}: {shown(value.old, value.new)}" for value in example.values)


def _value(text: str | None) -> str:
    """PostgreSQL pads the result of a division with zeros."""
    if text and re.fullmatch(r"[-+]?[0-9,]+\.[0-9]{6,}", text):
        return re.sub(r"(?<=\.[0-9]{2})([0-9]*?)0+$", r"\1", text)
    return "NULL" if text is None else text


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _text(cell: str) -> str:
    """Text that Markdown shows as it is. An underscore inside a word needs no escape."""
    plain = " ".join(_COLOUR.sub("", cell).split())
    plain = plain if len(plain) <= _LONGEST_CELL else plain[: _LONGEST_CELL - 1] + "…"
    escaped = re.sub(r"[\\`*\[\]<>|&~#$]|\b_|_\b", r"\\\g<0>", plain)
    # GitHub links addresses and notifies names whatever is escaped, but not across a comment.
    return re.sub(r"@|://|(?<=\bwww)\.", r"\g<0><!-- -->", escaped)
