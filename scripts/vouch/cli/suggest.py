from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.suggestions import describe_suggestions, suggestions_document
from vouch.present.wording import Commands
from vouch.workflows.suggest import suggest_checks


def run(options: Namespace) -> Answer:
    place = location(options)
    advised = suggest_checks(place, write=options.write)
    commands = Commands([*place.placing, *place.selection])
    return Answer(describe_suggestions(advised, commands), suggestions_document(advised))
