"""The commands, and the options that each takes."""

import argparse
from datetime import date
from pathlib import Path
from typing import Any

from vouch import __version__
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
_COMMANDS = {
    "init": ("give a dbt project the package and its hooks", "--github"),
    "add": ("write sources, models and checks for files that are new", "--data DIR", "--domain"),
    "build": (
        "load a delivery, build, gate and publish",
        *("--data", "--delta", "--new-history", "--full-refresh", "--junit"),
        *_PROFILE,
    ),
    "status": ("what is published, what is held and why, and the deliveries", *_PROFILE),
    "withdraw": (
        "take a delivery out of every later build",
        "number",
        "--by",
        "--reason",
        "--undo",
    ),
    "test": ("the verdicts of dbt test, without starting dbt", *_DBT, "--junit"),
    "prove": ("show that each check can fail, and what none would catch", *_DBT, "--seed"),
    "suggest": ("propose checks from the data", "--write", *_DBT),
    "coverage": (
        "the definition of done, model by model",
        *("--state", "--baseline", "--details"),
        *_PROFILE,
    ),
    "waive": (
        "accept current findings",
        *("checks", "--all", "--by", "--reason", "--expires"),
        *_PROFILE,
    ),
    "diff": (
        "the latest build against what is published, or one file or relation against another",
        *(
            "old",
            "new",
            "--key",
            "--ignore",
            "--tolerance",
            "--examples",
            "--output FILE",
            "--exit-code",
        ),
        *("--database", "--encoding", "--separator", "--sheet", "--show-restricted"),
        *_PROFILE,
    ),
    "explain": (
        "what a check means, and the rows behind its findings",
        *("check", "--examples", "--show-restricted"),
        *_PROFILE,
    ),
    "report": ("write the HTML report of the latest build", *_PROFILE),
    "export": ("write the published tables as Parquet", "folder", *_PROFILE),
    "gate": (
        "the merge gate, with a Markdown summary",
        *("--base", "--data", "--accept-weaker", "--output", "--junit"),
        *_PROFILE,
    ),
}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vouch",
        description="Turn raw deliveries into marts that Finance can sign.",
        epilog="Exit codes: 0 passed or published, 1 stopped, 2 refused, 3 held.",
    )
    parser.add_argument("--version", action="version", version=f"vouch {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, (summary, *own) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        for option in (*own, *_SHARED):
            short = ["-s"] if option == "--select" else []
            # Two commands may each have their own option of one name.
            command.add_argument(*short, option.split()[0], **_OPTIONS[option])
    parser.set_defaults(**dict.fromkeys([*Location.__dataclass_fields__, "junit"]))
    return parser


def location(options: argparse.Namespace) -> Location:
    return Location(**{name: getattr(options, name) for name in Location.__dataclass_fields__})
