from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.clock import read_clock
from vouch.core.deliveries import Withdrawal
from vouch.present.wording import Commands
from vouch.workflows.locate import find_built
from vouch.workflows.withdraw import withdraw


def run(options: Namespace) -> Answer:
    now = read_clock(options.as_of)
    entry = Withdrawal(options.number, options.by, options.reason, now, options.undo)
    withdraw(find_built(location(options)), entry)
    done = "counts again" if options.undo else "is withdrawn, and stays in the raw zone"
    build = Commands(location(options).placing).line("build")
    text = f"Delivery {entry.number} {done}.\nNext, run `{build}` to change what analysts see."
    return Answer(text, vars(entry))
