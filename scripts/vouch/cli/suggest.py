from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.suggestions import describe_suggestions, suggestions_document
from vouch.workflows.suggest import suggest_checks


def run(options: Namespace) -> Answer:
    advised = suggest_checks(location(options), write=options.write)
    return Answer(describe_suggestions(advised), suggestions_document(advised))
