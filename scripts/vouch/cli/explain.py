from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.explanation import describe_explanation, explanation_document
from vouch.present.wording import Commands
from vouch.workflows.explain import explain


def run(options: Namespace) -> Answer:
    most = max(options.examples, 0)
    found = explain(
        location(options), options.check, most, shows_restricted=options.show_restricted
    )
    commands = Commands(location(options).placing)
    text = "\n\n\n".join(describe_explanation(each, commands) for each in found)
    return Answer(text, {"checks": [explanation_document(each, commands) for each in found]})
