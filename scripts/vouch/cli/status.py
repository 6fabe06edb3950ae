from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.status import describe_status, status_document
from vouch.workflows.status import read_status


def run(options: Namespace) -> Answer:
    status = read_status(location(options))
    return Answer(describe_status(status), status_document(status), 2 if status.losses else 0)
