from argparse import Namespace

from vouch.cli.answer import EXIT_CODES, Answer
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.present.documents import outcome_document
from vouch.present.terminal import summarise
from vouch.workflows.build import Build


def run(options: Namespace) -> Answer:
    if options.demo and options.data:
        raise Refusal("Give --demo or --data, not both: they never share a warehouse.")
    if options.delta and not options.data:
        raise Refusal("--delta describes a delivery, so give --data DIR too.")
    project = Project.at(options.project_dir)
    if not project.is_vouch:
        raise Refusal(f"{project.path} is not a copy of vouch. Build it with `dbt build`.")
    warehouse = Warehouse.chosen(options.warehouse, demo=options.demo)
    now = read_clock(options.as_of, demo=options.demo)
    outcome = Build(
        project,
        warehouse,
        now,
        options.data,
        options.demo,
        options.target,
        options.delta,
        options.new_history,
    ).run()
    return Answer(
        summarise(outcome, warehouse), outcome_document(outcome), EXIT_CODES[outcome.verdict]
    )
