"""The text that ends a build."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from vouch.core.checks import Result, Status, Verdict
from vouch.core.outcome import Built, LedgerLine, Total, is_fault_of_the_code
from vouch.core.warehouse import Warehouse

LISTED_WARNINGS = 8
LISTED_MODELS = 3
_STATUS_WORDS = {
    "pass": "passed",
    "no_data": "without data",
    "error": "errored",
    "fail": "failed",
    "waived": "waived",
    "skipped": "skipped",
}


def summarise(built: Built, warehouse: Warehouse) -> str:
    outcome = built.outcome
    sections = [
        _ledger(outcome.ledger),
        _totals(outcome.totals),
        describe_results(outcome.results),
        # vouch's own marts declare what moves, so there only the first build has nothing to go by.
        "\n".join(_unjudged(built.unjudged)) if warehouse.target() else "",
        _verdict(built, warehouse),
    ]
    return "\n" + "\n\n".join(section for section in sections if section)


def table(lines: Sequence[Sequence[str]]) -> str:
    """The first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for first, *rest in lines
    )


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.4f}".rstrip("0").rstrip(".")


def _ledger(ledger: Sequence[LedgerLine]) -> str:
    states = ["received", "accepted", "quarantined"]
    if any(line.superseded_rows for line in ledger):
        states.append("superseded")
    columns = {state: f"{state}_rows" for state in states}
    if any(line.deletions for line in ledger):
        columns["of those, deleted"] = "deletions"
    lines = [
        [line.source_table, *(f"{getattr(line, name):,}" for name in columns.values())]
        for line in ledger
        if line.received_rows
    ]
    return table([["Rows", *columns], *lines]) if lines else ""


def _totals(totals: Sequence[Total]) -> str:
    header = ["Money", "total", "verified", "at risk", "rows at risk", "quarantined", "no amount"]
    lines = [
        [
            total.headline or total.relation,
            f"{total.total_amount:,.2f}",
            f"{total.verified_amount:,.2f}",
            f"{total.exposed_amount:,.2f}",
            f"{total.at_risk_rows:,}",
            f"{total.in_quarantine:,.2f}",
            f"{total.rows_of_unknown_money:,} rows",
        ]
        for total in totals
    ]
    return table([header, *lines]) if lines else ""


def describe_results(results: Sequence[Result]) -> str:
    """A count by status, the warnings that are new or worse, and in full whatever blocks."""
    counts = Counter(map(_status_word, results))
    tally = ", ".join(f"{count} {word}" for word, count in counts.most_common())
    lines = [f"{len(results)} checks: {tally}.", *_warnings(results)]
    for result in results:
        if result.is_ready_for_promotion:
            lines.append(f"  ready  {result.check_name} has been quiet on probation. Promote it.")
    return "\n".join([*lines, *describe_blockers(results)])


def describe_blockers(results: Sequence[Result]) -> Iterator[str]:
    """Stops come before pauses."""
    blockers = (result for result in results if result.blocks)
    for result in sorted(blockers, key=lambda result: result.verdict is not Verdict.STOPPED):
        yield from ["", *_blocker(result)]


def _status_word(result: Result) -> str:
    if result.status is Status.FAIL and not result.blocks:
        return "noted" if result.action == "note" else "warned"
    return _STATUS_WORDS[result.status]


def _warnings(results: Sequence[Result]) -> Iterator[str]:
    warned = [result for result in results if _status_word(result) == "warned"]
    news = [r for r in warned if (r.observed or 0) > (r.published_observed or 0)]
    # What is new comes before what is worse, and rows set aside or at risk before the rest.
    news.sort(key=lambda r: (bool(r.published_observed), not r.action, -(r.observed or 0)))
    for result in news[:LISTED_WARNINGS]:
        was = f", was {number(result.published_observed)}" if result.published_observed else ""
        yield f"  warn   {title(result, was)}"
        # A finding without a key is a whole sentence.
        yield from (f"{'':9}{found}" for found in result.examples[:1] if not found.finding_key)
    if len(news) > LISTED_WARNINGS:
        yield f"  and {len(news) - LISTED_WARNINGS} more warnings; --json lists them all."
    if standing := len(warned) - len(news):
        yield f"  {standing} warning(s) are no worse than when last published."


def _unjudged(unjudged: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for reason, models in list(unjudged.items())[:LISTED_MODELS]:
        more = f" and {len(models) - LISTED_MODELS} more" if models[LISTED_MODELS:] else ""
        yield f"Not compared in {', '.join(models[:LISTED_MODELS])}{more}: {reason}"
    if len(unjudged) > LISTED_MODELS:
        yield "quarantine.findings lists the rest, with the status no_data."


def describe_the_rest(verdict: Verdict, others: Sequence[Result]) -> str:
    """Why the project's verdict is worse than that of the checks that have just run."""
    causes = [result for result in others if result.verdict is verdict]
    named = ", ".join(result.check_name for result in causes[:LISTED_WARNINGS])
    more = f" and {len(causes) - LISTED_WARNINGS} more" if causes[LISTED_WARNINGS:] else ""
    return f"The project is {verdict}, because of checks that did not run now: {named}{more}."


def title(result: Result, remark: str = "") -> str:
    observed = "" if result.observed is None else f": {number(result.observed)}"
    owner = f" (owner: {result.owner})" if result.owner else ""
    return f"{result.check_name} on {result.relation}{observed}{remark}{owner}"


def _blocker(result: Result) -> Iterator[str]:
    label = "error" if result.status is Status.ERROR else result.tier
    yield f"  {label.upper():<6} {title(result)}"
    details = [
        result.description if result.description != result.check_name else None,
        *(
            f"Found {example}" if example.finding_key else str(example)
            for example in result.examples
        ),
        result.remedy and f"To do: {result.remedy}",
    ]
    for detail in filter(None, details):
        yield textwrap.indent(detail.strip(), " " * 9)


def _verdict(built: Built, warehouse: Warehouse) -> str:
    verdict, results = built.outcome.verdict, built.outcome.results
    if verdict is Verdict.PASSED:
        return f"Published {built.published_in or 'no model'}\nReport    {warehouse.report}"
    kept = "Analysts keep the last published data" if built.published_in else "Nothing is published"
    if verdict is Verdict.INCOMPLETE:
        return f"INCOMPLETE. {kept}. {describe_the_rest(verdict, results)}"
    lines = [
        f"{verdict.upper()}. {kept}. Every finding is in the table quarantine.findings of "
        f"{warehouse.work}"
    ]
    if can_be_waived(results):
        lines.append("To accept the findings above: vouch waive --all --by NAME --reason TEXT")
    return "\n".join(lines)


def can_be_waived(results: Sequence[Result]) -> bool:
    return not any(map(is_fault_of_the_code, results))
