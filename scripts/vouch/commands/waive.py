from argparse import Namespace

from vouch.clock import read_clock
from vouch.commands import Answer
from vouch.waivers import waive
from vouch.warehouse import Warehouse


def run(options: Namespace) -> Answer:
    warehouse = Warehouse.chosen(options.warehouse, demo=options.demo)
    today = read_clock(options.as_of, demo=warehouse.contents() == "demo").date()
    granted = waive(warehouse, options.check, options.by, options.reason, today, options.expires)
    until = f" until the end of {options.expires}" if options.expires else ""
    text = (
        f"Waived {len(granted):,} finding(s) of {options.check}{until}, in {warehouse.waivers}\n"
        "Run `vouch build` again to publish."
    )
    return Answer(text, {"check_name": options.check, "waived": len(granted)})
