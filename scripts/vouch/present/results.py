"""A run's checks in the terminal: what blocks, what is new or worse, and a count."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from vouch.core.checks import Result, Status, Verdict
from vouch.core.outcome import is_fault_of_the_code
from vouch.present import wording
from vouch.present.figures import counted, listed
from vouch.present.layout import sections, wrapped

LINES_OF_WARNINGS = 5
BLOCKERS_IN_FULL = 5
_INDENT = 9
_STATUS_WORDS = {
    "pass": "passed",
    "no_data": "without data",
    "error": "errored",
    "fail": "failed",
    "waived": "waived",
    "skipped": "skipped",
}


def title(result: Result) -> str:
    owner = f" (owner: {result.owner})" if result.owner else ""
    return f"{result.check_name} on {result.relation}{_observed(result)}{owner}"


def describe_blockers(blockers: Sequence[wording.Blocker]) -> str:
    """Of very many, the later causes get a line each, and the later symptoms share one."""
    in_full = ["\n".join(_blocker(each)) for each in blockers[:BLOCKERS_IN_FULL]]
    later = blockers[BLOCKERS_IN_FULL:]
    others = [_heading(each.result) for each in later if not each.cause]
    if symptoms := [each.result.check_name for each in later if each.cause]:
        others.append(wrapped(f"Probably following from these: {listed(symptoms)}.", 2))
    return sections(*in_full, others)


def describe_warnings(results: Sequence[Result], where: str) -> list[str]:
    """As many of the new or worse as leave room on a screen. `where` lists them all."""
    news, is_held = wording.new_or_worse(results), any(result.blocks for result in results)
    entries: list[str] = []
    room = LINES_OF_WARNINGS
    for result in news:
        entry = "\n".join(_warning(result, in_full=not is_held))
        room -= sum(len(line) // 80 + 1 for line in entry.splitlines())
        if entries and room < 0:
            break
        entries.append(entry)
    if more := len(news) - len(entries):
        entries.append(f"  and {counted(more, 'more warning')}, which {where} lists.")
    if standing := sum(map(wording.is_warning, results)) - len(news):
        warnings = counted(standing, "warning is", "warnings are")
        entries.append(f"  {warnings} no worse than when last published.")
    ready = [result.check_name for result in results if result.is_ready_for_promotion]
    promotion = f"Quiet on probation, and ready to be promoted: {listed(ready)}."
    return entries + [wrapped(promotion, 2)] * bool(ready)


def tally(results: Sequence[Result]) -> str:
    counts = Counter(map(_status_word, results)).most_common()
    parts = ", ".join(f"{count:,} {word}" for word, count in counts)
    return wrapped(f"{counted(len(results), 'check')}: {parts}.")


def held_by(verdict: Verdict, blockers: Sequence[wording.Blocker]) -> str:
    more = f" and {counted(len(blockers) - 1, 'more check')}" if blockers[1:] else ""
    return f"{verdict.upper()} by {blockers[0].result.check_name}{more}."


def describe_the_rest(verdict: Verdict, others: Sequence[Result]) -> str:
    """Why the project's verdict is worse than that of the checks that have just run."""
    causes = listed([result.check_name for result in others if result.verdict is verdict], 8)
    return f"The project is {verdict}, because of checks that did not run now: {causes}."


def _status_word(result: Result) -> str:
    if result.status is Status.FAIL and not result.blocks:
        return "warned" if wording.is_warning(result) else "noted"
    return _STATUS_WORDS[result.status]


def _name(result: Result) -> str:
    """Many checks are named after their model."""
    is_plain = result.check_name.startswith(f"{result.relation}_")
    return result.check_name if is_plain else f"{result.check_name} on {result.relation}"


def _observed(result: Result) -> str:
    if wording.is_missing_source(result):
        return ": no rows"
    return f": {text}" if (text := wording.observed(result)) else ""


def _warning(result: Result, *, in_full: bool) -> Iterator[str]:
    before = result.published_observed
    label = "warn" if before is None else "worse" if before else "new"
    was = f", was {wording.in_unit(result, before)}" if before else ""
    yield wrapped(_name(result) + _observed(result) + was, _INDENT, f"  {label}")
    # A finding without a key is a whole sentence.
    for found in result.examples[: 1 if in_full else 0]:
        if not found.finding_key:
            yield wrapped(wording.finding(result, found), _INDENT)


def _heading(result: Result) -> str:
    label = "error" if result.status is Status.ERROR else result.tier
    return wrapped(_name(result) + _observed(result), _INDENT, f"  {label.upper()}")


def _blocker(blocker: wording.Blocker) -> Iterator[str]:
    result = blocker.result
    yield _heading(result)
    meaning = result.description if result.description != result.check_name else None
    if blocker.cause:
        meaning = f"Probably follows from {blocker.cause.check_name}."
    if about := " ".join(filter(None, [meaning, result.owner and f"Owner: {result.owner}."])):
        yield wrapped(about, _INDENT)
    for found in result.examples[: 1 if blocker.cause else None]:
        text = wording.finding(result, found)
        if is_fault_of_the_code(result):
            # dbt and the databases lay their messages out.
            yield textwrap.indent(text.strip(), " " * _INDENT)
        else:
            yield wrapped(text, _INDENT + 2, f"{'':{_INDENT}}-")
    if result.remedy and not blocker.cause:
        yield wrapped(f"To do: {result.remedy}", _INDENT)
