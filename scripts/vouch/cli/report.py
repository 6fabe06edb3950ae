from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.layout import nearby
from vouch.workflows.report import write_report


def run(options: Namespace) -> Answer:
    path = write_report(location(options))
    return Answer(f"Wrote {nearby(path)}\nNext, open it in a browser.", {"report": path})
