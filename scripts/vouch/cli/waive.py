from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.core.clock import read_clock
from vouch.core.warehouse import Warehouse
from vouch.quality.waivers import waive
from vouch.workflows.warehouse_dbt import opened


def run(options: Namespace) -> Answer:
    warehouse = Warehouse.chosen(options.warehouse, demo=options.demo)
    today = read_clock(options.as_of, demo=warehouse.contents() == "demo").date()
    warehouse.require(warehouse.work)
    with opened(warehouse):
        granted = waive(
            warehouse, options.check, options.by, options.reason, today, options.expires
        )
    until = f" until the end of {options.expires}" if options.expires else ""
    text = (
        f"Waived {len(granted):,} finding(s) of {options.check}{until}, in {warehouse.waivers}\n"
        "Run `vouch build` again to publish."
    )
    return Answer(text, {"check_name": options.check, "waived": len(granted)})
