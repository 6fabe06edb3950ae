from argparse import Namespace

from vouch.cli.answer import EXIT_CODES, Answer
from vouch.cli.arguments import location
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.present.documents import outcome_document
from vouch.present.terminal import summarise
from vouch.present.wording import Commands
from vouch.workflows.build import Build
from vouch.workflows.locate import find_warehouse


def run(options: Namespace) -> Answer:
    if options.demo and options.data:
        raise Refusal("Give --demo or --data, not both: they never share a warehouse.")
    if options.delta and not options.data:
        raise Refusal("--delta describes a delivery, so give --data DIR too.")
    where = location(options)
    project, warehouse = find_warehouse(where)
    built = Build(
        project,
        warehouse,
        read_clock(options.as_of, demo=options.demo),
        data=options.data,
        demo=options.demo,
        target=options.target,
        is_delta=options.delta,
        new_history=options.new_history,
        variables=where.variables(),
        full_refresh=options.full_refresh,
        sets_clock=bool(options.as_of),
    ).run()
    outcome = built.outcome
    text = summarise(built, warehouse, Commands(where.placing))
    return Answer(text, outcome_document(outcome), EXIT_CODES[outcome.verdict], outcome.results)
