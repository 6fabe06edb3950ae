from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.present.status import describe_status, status_document
from vouch.workflows.status import read_status


def run(options: Namespace) -> Answer:
    warehouse = Warehouse.chosen(options.warehouse, demo=options.demo)
    status = read_status(warehouse, Project.at(options.project_dir))
    return Answer(describe_status(status), status_document(status), 2 if status.losses else 0)
