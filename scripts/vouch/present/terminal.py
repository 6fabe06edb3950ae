"""The text that ends a build or a run of the tests. What needs attention comes first."""

from collections.abc import Iterator, Mapping, Sequence

from vouch.core.checks import Result, Verdict
from vouch.core.outcome import Built, LedgerLine, Total
from vouch.core.warehouse import Warehouse
from vouch.present.cells import grid
from vouch.present.figures import counted, listed
from vouch.present.layout import nearby, sections, wrapped
from vouch.present.results import (
    describe_blockers,
    describe_the_rest,
    describe_warnings,
    held_by,
    tally,
)
from vouch.present.steps import describe_steps, ways_out
from vouch.present.wording import Commands, blockers

LISTED_REASONS = 3


def summarise(built: Built, warehouse: Warehouse, commands: Commands) -> str:
    outcome = built.outcome
    return "\n" + sections(
        describe_blockers(blockers(outcome.results)),
        describe_warnings(outcome.results, "the report"),
        # vouch's own marts declare what moves, so there only the first build has nothing to go by.
        list(_unjudged(built.unjudged)) if warehouse.target() else "",
        [tally(outcome.results), *_ledger(outcome.ledger)],
        list(_totals(outcome.totals, is_published=outcome.verdict is Verdict.PASSED)),
        list(_verdict(built, warehouse, commands)),
    )


def summarise_tests(
    results: Sequence[Result], verdict: Verdict, others: Sequence[Result], commands: Commands
) -> str:
    """`others` are the checks that did not run now, if they make the project's verdict worse."""
    blocking = blockers(results)
    if others:
        closing = describe_the_rest(verdict, others), f"run `{commands.line('build')}`"
    elif blocking:
        closing = (
            held_by(verdict, blocking),
            f"correct the data or the models, and run `{commands.line('test')}`",
        )
    else:
        closing = f"{verdict.upper()}.", f"run `{commands.line('prove')}` to see that they can fail"
    return sections(
        describe_blockers(blocking),
        describe_warnings(results, "--json"),
        [tally(results), wrapped(closing[0]), f"Next, {closing[1]}."],
    )


def table(lines: Sequence[Sequence[str]]) -> str:
    """The first column to the left and the others to the right."""
    return grid(lines, texts=1)


def _ledger(ledger: Sequence[LedgerLine]) -> Iterator[str]:
    """The sums, and the tables that lost rows. The report has each table."""
    lines = [line for line in ledger if line.received_rows]
    if not lines:
        return
    fates = {
        "accepted": sum(line.accepted_rows for line in lines),
        "quarantined": sum(line.quarantined_rows for line in lines),
        "superseded": sum(line.superseded_rows for line in lines),
    }
    parts = ", ".join(f"{count:,} {fate}" for fate, count in fates.items() if count)
    if deleted := sum(line.deletions for line in lines):
        parts += f", of which {deleted:,} deleted"
    received = counted(sum(line.received_rows for line in lines), "row")
    yield wrapped(f"{received} in {counted(len(lines), 'table')}: {parts}.")
    lines.sort(key=lambda line: -line.quarantined_rows)
    if tables := [line.source_table for line in lines if line.quarantined_rows]:
        yield wrapped(f"The quarantined rows are from {listed(tables, 2)}.")


def _totals(totals: Sequence[Total], *, is_published: bool) -> Iterator[str]:
    if not totals:
        return
    header = ["Money" if is_published else "Money, not published"]
    lines = [
        [
            total.headline or total.relation,
            f"{total.total_amount:,.2f}",
            f"{total.verified_amount:,.2f}",
            f"{total.exposed_amount:,.2f}",
            f"{total.in_quarantine:,.2f}",
        ]
        for total in totals
    ]
    yield table([[*header, "total", "verified", "at risk", "quarantined"], *lines])
    for total in (total for total in totals if total.rows_of_unknown_money):
        rows = counted(total.rows_of_unknown_money, "row")
        yield wrapped(f"{total.headline or total.relation} leaves out {rows} of unknown amount.")


def _unjudged(unjudged: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for reason, models in list(unjudged.items())[:LISTED_REASONS]:
        yield wrapped(f"Not compared in {listed(models)}: {reason}")
    if len(unjudged) > LISTED_REASONS:
        yield "quarantine.findings lists the rest, with the status no_data."


def _verdict(built: Built, warehouse: Warehouse, commands: Commands) -> Iterator[str]:
    verdict, results, report = (
        built.outcome.verdict,
        built.outcome.results,
        nearby(warehouse.report),
    )
    kept = "Analysts keep the last published data" if built.published_in else "Nothing is published"
    if verdict is Verdict.PASSED:
        yield f"Published {nearby(built.published_in or 'no model')}"
        yield f"Next, read the report: {report}"
    elif verdict is Verdict.INCOMPLETE:
        yield wrapped(f"INCOMPLETE. {kept}. {describe_the_rest(verdict, results)}")
        yield f"Next, find out why they did not run, and run `{commands.line('build')}`."
    else:
        blocking, takes_files = blockers(results), warehouse.contents() == "deliveries"
        held = built.held_deliveries if built.published_in and takes_files else ()
        yield wrapped(f"{held_by(verdict, blocking)} {kept}.")
        yield f"The report is {report}"
        yield describe_steps(list(ways_out(blocking, commands, takes_files=takes_files, held=held)))
