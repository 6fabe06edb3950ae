from argparse import Namespace
from collections import Counter

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.present.figures import counted
from vouch.present.layout import nearby
from vouch.present.wording import Commands
from vouch.quality.waiving import waive
from vouch.workflows.locate import find_built
from vouch.workflows.warehouse_dbt import opened


def run(options: Namespace) -> Answer:
    if bool(options.checks) == options.all:
        raise Refusal("Name the checks to waive, or give --all for all that block.")
    where = location(options)
    warehouse = find_built(where)
    warehouse.require(warehouse.work)
    today = read_clock(options.as_of, demo=warehouse.contents() == "demo").date()
    with opened(warehouse):
        granted = waive(
            warehouse, options.checks, options.by, options.reason, today, options.expires
        )
        warehouse.expect(warehouse.waivers)
    counts = Counter((waiver["check_name"], waiver["expires_on"]) for waiver in granted)
    lines = [
        f"Waived {counted(count, 'finding')} of {check}{last and f' until the end of {last}'}."
        for (check, last), count in counts.items()
    ]
    lines.append(f"The waivers are in {nearby(warehouse.waivers)}")
    lines.append(f"Next, run `{Commands(where.placing).line('build')}` to judge the data again.")
    checks = [check for check, _ in counts]
    document = {"check_name": ", ".join(checks), "checks": checks, "waived": len(granted)}
    return Answer("\n".join(lines), document)
