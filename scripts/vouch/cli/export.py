from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.core.warehouse import Warehouse
from vouch.publish.parquet import export


def run(options: Namespace) -> Answer:
    folder = options.folder.resolve()
    tables = export(Warehouse.chosen(options.warehouse, demo=options.demo), folder)
    return Answer(f"Wrote {len(tables)} tables to {folder}", {"folder": folder, "tables": tables})
