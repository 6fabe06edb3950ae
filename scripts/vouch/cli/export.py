from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.figures import counted
from vouch.present.layout import nearby
from vouch.workflows.export import export_published


def run(options: Namespace) -> Answer:
    folder = options.folder.resolve()
    tables = export_published(location(options), folder)
    text = (
        f"Wrote {counted(len(tables), 'table')} to {nearby(folder)}\n"
        "Next, open them in any tool that reads Parquet."
    )
    return Answer(text, {"folder": folder, "tables": tables})
