from argparse import Namespace
from collections import Counter

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.quality.waiving import waive
from vouch.workflows.locate import find_built
from vouch.workflows.warehouse_dbt import opened


def run(options: Namespace) -> Answer:
    if bool(options.checks) == options.all:
        raise Refusal("Name the checks to waive, or give --all for all that block.")
    warehouse = find_built(location(options))
    warehouse.require(warehouse.work)
    today = read_clock(options.as_of, demo=warehouse.contents() == "demo").date()
    with opened(warehouse):
        granted = waive(
            warehouse, options.checks, options.by, options.reason, today, options.expires
        )
        warehouse.expect(warehouse.waivers)
    counts = Counter((waiver["check_name"], waiver["expires_on"]) for waiver in granted)
    lines = [
        f"Waived {count:,} finding(s) of {check}{f' until the end of {last}' if last else ''}"
        for (check, last), count in counts.items()
    ]
    lines.append(f"They are in {warehouse.waivers}. Run `vouch build` again to publish.")
    checks = [check for check, _ in counts]
    document = {"check_name": ", ".join(checks), "checks": checks, "waived": len(granted)}
    return Answer("\n".join(lines), document)
