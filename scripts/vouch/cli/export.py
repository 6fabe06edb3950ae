from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.workflows.export import export_published


def run(options: Namespace) -> Answer:
    folder = options.folder.resolve()
    tables = export_published(location(options), folder)
    return Answer(f"Wrote {len(tables)} tables to {folder}", {"folder": folder, "tables": tables})
