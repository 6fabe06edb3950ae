"""The commands, and the options that each takes."""

import argparse
from datetime import date
from pathlib import Path
from typing import Any

from vouch import __version__
from vouch.cli import help
from vouch.core.location import Location

_OPTIONS: dict[str, dict[str, Any]] = {
    "--warehouse": {
        "type": Path,
        "metavar": "DIR",
        "help": "default: ./warehouse, or ./warehouse-demo with --demo",
    },
    "--demo": {"action": "store_true", "help": "use the demo, made from the seeds"},
    "--as-of": {"metavar": "TIMESTAMP", "help": "the clock; default: now, or the demo's time"},
    "--target": {"metavar": "NAME", "help": "a target in the dbt profile"},
    "--json": {"action": "store_true", "help": "print one JSON document"},
    "--project-dir": {"type": Path, "metavar": "DIR", "help": "default: this one, or else vouch's"},
    "--data": {"type": Path, "metavar": "DIR", "help": "a delivery; default: what is loaded"},
    "--state": {"type": Path, "metavar": "MANIFEST", "help": "only what changed since this one"},
    "--select": {"nargs": "+", "action": "extend", "help": "dbt's selection syntax"},
    "--exclude": {"nargs": "+", "action": "extend", "help": "dbt's selection syntax"},
    "--selector": {"metavar": "NAME", "help": "a selector in selectors.yml"},
    "--vars": {"metavar": "YAML", "help": "variables for dbt"},
    "--profiles-dir": {"type": Path, "metavar": "DIR", "help": "default: where dbt would look"},
    "--seed": {"type": int, "default": 0, "help": "chooses the rows that faults hit"},
    "folder": {"type": Path, "metavar": "DIR", "help": "where the files go"},
    "checks": {"nargs": "*", "metavar": "CHECK", "help": "its name, as the build printed it"},
    "--all": {"action": "store_true", "help": "every check that blocks the latest build"},
    "--by": {"required": True, "metavar": "NAME", "help": "who decided this"},
    "--reason": {"required": True, "metavar": "TEXT", "help": "why"},
    "--expires": {"type": date.fromisoformat, "metavar": "DATE", "help": "its last day"},
    "--delta": {"action": "store_true", "help": "the delivery has only new and changed rows"},
    "--new-history": {"action": "store_true", "help": "go on although history.duckdb is lost"},
    "number": {"type": int, "metavar": "NUMBER", "help": "the delivery, as vouch status lists it"},
    "--undo": {"action": "store_true", "help": "put a withdrawn delivery back"},
    "--base": {"metavar": "REVISION", "help": "the git revision to compare with"},
    "--accept-weaker": {"action": "store_true", "help": "let the change weaken checks"},
    "--full-refresh": {"action": "store_true", "help": "rebuild incremental models, as in dbt"},
    "--github": {"action": "store_true", "help": "also write the merge gate's GitHub workflow"},
    "--junit": {"type": Path, "metavar": "FILE", "help": "also write the results as JUnit XML"},
    "--baseline": {"action": "store_true", "help": "record today's gaps; only new ones then fail"},
    "--details": {"action": "store_true", "help": "list every gap, and each model's checks"},
    "old": {"nargs": "?", "metavar": "OLD", "help": "a file or a relation; alone, a mart"},
    "new": {"nargs": "?", "metavar": "NEW", "help": "the file or relation to compare it with"},
    "--key": {"action": "append", "metavar": "COLUMNS", "help": "what pairs the rows, as a,b"},
    "--ignore": {"action": "append", "metavar": "COLUMNS", "help": "do not compare these"},
    "--tolerance": {"metavar": "AMOUNT", "help": "numbers this close are the same: 0.01 or 1%%"},
    "--examples": {"type": int, "default": 3, "metavar": "N", "help": "rows to show; default: 3"},
    "--output FILE": {
        "type": Path,
        "metavar": "FILE",
        "help": "all differing rows, as .csv or .parquet",
    },
    "--exit-code": {"action": "store_true", "help": "exit 1 if anything differs"},
    "--database": {"metavar": "PLACE", "help": "a DuckDB file or postgresql:// URL; no project"},
    "--encoding": {"default": "utf-8", "metavar": "NAME", "help": "of text files; default: utf-8"},
    "--separator": {"metavar": "MARK", "help": "of delimited files; default: , ; | or tab"},
    "--sheet": {"metavar": "NAME", "help": "of workbooks; default: the only one"},
    "--show-restricted": {"action": "store_true", "help": "also show restricted columns' values"},
    "check": {"metavar": "CHECK", "help": "its name, as the build printed it"},
    "--output": {"type": Path, "metavar": "DIR", "help": "default: target/gate in the project"},
    "--data DIR": {"type": Path, "required": True, "metavar": "DIR", "help": "a folder of files"},
    "--domain": {"required": True, "metavar": "NAME", "help": "what the files are of, as in shop"},
    "--write": {"action": "store_true", "help": "add the checks to the project's YAML"},
}
_SHARED = ("--project-dir", "--warehouse", "--demo", "--as-of", "--target", "--json")
_PROFILE = ("--profiles-dir", "--vars")
_DBT = (*_PROFILE, "--select", "--exclude", "--selector")
_OWN_OPTIONS = {
    "init": ("--github",),
    "add": ("--data DIR", "--domain"),
    "build": ("--data", "--delta", "--new-history", "--full-refresh", "--junit", *_PROFILE),
    "status": _PROFILE,
    "report": _PROFILE,
    "export": ("folder", *_PROFILE),
    "explain": ("check", "--examples", "--show-restricted", *_PROFILE),
    "diff": (
        *("old", "new", "--key", "--ignore", "--tolerance", "--examples", "--output FILE"),
        *("--exit-code", "--database", "--encoding", "--separator", "--sheet", "--show-restricted"),
        *_PROFILE,
    ),
    "withdraw": ("number", "--by", "--reason", "--undo", *_PROFILE),
    "waive": ("checks", "--all", "--by", "--reason", "--expires", *_PROFILE),
    "test": (*_DBT, "--junit"),
    "coverage": ("--state", "--baseline", "--details", *_PROFILE),
    "suggest": ("--write", *_DBT),
    "prove": (*_DBT, "--seed"),
    "gate": ("--base", "--data", "--accept-weaker", "--output", "--junit", *_PROFILE),
}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vouch",
        usage="vouch COMMAND [OPTIONS]",
        description=help.overview(),
        epilog=f"`vouch COMMAND --help` lists a command's options.\n{help.EXIT_CODES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"vouch {__version__}")
    commands = parser.add_subparsers(
        prog="vouch", dest="command", metavar="COMMAND", help=argparse.SUPPRESS
    )
    for name, (summary, *_) in help.COMMANDS.items():
        command = commands.add_parser(
            name,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=help.epilog(name),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        shared = command.add_argument_group("options of every command")
        for option in (*_OWN_OPTIONS[name], *_SHARED):
            short = ["-s"] if option == "--select" else []
            group = shared if option in _SHARED else command
            # Two commands may each have their own option of one name.
            group.add_argument(*short, option.split()[0], **_OPTIONS[option])
    parser.set_defaults(**dict.fromkeys([*Location.__dataclass_fields__, "junit"]))
    return parser


def location(options: argparse.Namespace) -> Location:
    return Location(**{name: getattr(options, name) for name in Location.__dataclass_fields__})
