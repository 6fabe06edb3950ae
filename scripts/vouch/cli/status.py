from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.status import describe_status, status_document
from vouch.present.wording import Commands
from vouch.workflows.status import read_status


def run(options: Namespace) -> Answer:
    where = location(options)
    status = read_status(where)
    text = describe_status(status, Commands(where.placing))
    return Answer(text, status_document(status), 2 if status.losses else 0)
