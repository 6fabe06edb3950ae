from argparse import Namespace

from vouch.cli.answer import EXIT_CODES, Answer
from vouch.cli.arguments import location
from vouch.present.documents import result_document
from vouch.present.terminal import summarise_tests
from vouch.present.wording import Commands
from vouch.workflows.test import run_tests


def run(options: Namespace) -> Answer:
    where = location(options)
    tested = run_tests(where)
    others = tested.others if tested.verdict is not tested.own_verdict else []
    text = summarise_tests(tested.results, tested.verdict, others, Commands(where.placing))
    document = {"verdict": tested.verdict, "results": list(map(result_document, tested.results))}
    # As in dbt, the exit code of a selection is about that selection.
    verdict = tested.own_verdict if where.selection else tested.verdict
    return Answer(text, document, EXIT_CODES[verdict], tested.results)
