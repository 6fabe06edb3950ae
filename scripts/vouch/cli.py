"""The `vouch` command. Each subcommand imports what it needs, so that the rest start fast."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from vouch.errors import Refusal
from vouch.progress import printable, say

REFUSED = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    import duckdb

    try:
        return int(options.run(options))
    except (Refusal, OSError, duckdb.IOException) as error:
        say(f"vouch: {error}")
        if options.json:
            print(json.dumps({"error": str(error)}))
        return REFUSED
    except KeyboardInterrupt:
        say("vouch: interrupted. The published data is whole.")
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vouch",
        description="Turn raw deliveries into marts that Finance can sign.",
        epilog="Exit codes: 0 passed or published, 1 stopped, 2 refused, 3 held by a pause.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--warehouse",
        type=Path,
        metavar="DIR",
        help="default: ./warehouse, or ./warehouse-demo with --demo",
    )
    shared.add_argument("--demo", action="store_true", help="use the demo, made from the seeds")
    shared.add_argument("--as-of", metavar="TIMESTAMP", help="the clock; default: now")
    shared.add_argument("--target", metavar="NAME", help="a target in the dbt profile")
    shared.add_argument("--json", action="store_true", help="print one JSON document")

    summary = "load a delivery, build, gate and publish"
    build = commands.add_parser("build", parents=[shared], help=summary, description=summary)
    build.add_argument("--data", type=Path, metavar="DIR", help="default: rebuild what is loaded")
    build.add_argument("--project-dir", type=Path, metavar="DIR", help="a changed copy of vouch")
    build.set_defaults(run=_build)
    return parser


def _build(options: argparse.Namespace) -> int:
    from vouch.build import Build
    from vouch.clock import read_clock
    from vouch.outcome import EXIT_CODES
    from vouch.project import own_project
    from vouch.summary import summarise
    from vouch.warehouse import Warehouse

    if options.demo and options.data:
        raise Refusal("Give --demo or --data, not both: they never share a warehouse.")
    warehouse = Warehouse(
        options.warehouse or Path("warehouse-demo" if options.demo else "warehouse")
    )
    outcome = Build(
        project=(options.project_dir or own_project()).resolve(),
        warehouse=warehouse,
        now=read_clock(options.as_of, demo=options.demo),
        data=options.data,
        demo=options.demo,
        target=options.target,
    ).run()
    if options.json:
        print(json.dumps(vars(outcome), indent=2, default=str))
    else:
        print("\n" + printable(summarise(outcome, warehouse)))
    return EXIT_CODES[outcome.verdict]
