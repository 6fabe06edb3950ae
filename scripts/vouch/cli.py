"""The `vouch` command. A subcommand's module is imported only when it runs, to start fast."""

import argparse
import gc
import importlib
import json
import os
import signal
import sys
from datetime import date
from pathlib import Path
from types import ModuleType
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.progress import printable, say

REFUSED = 2
INTERRUPTED = 130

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
    "--project-dir": {"type": Path, "metavar": "DIR", "help": "a dbt project; default: vouch's"},
    "--data": {"type": Path, "metavar": "DIR", "help": "a delivery; default: what is loaded"},
    "--state": {"type": Path, "metavar": "MANIFEST", "help": "only what changed since this one"},
    "--select": {"nargs": "+", "action": "extend", "help": "dbt's selection syntax"},
    "--exclude": {"nargs": "+", "action": "extend", "help": "dbt's selection syntax"},
    "--selector": {"metavar": "NAME", "help": "a selector in selectors.yml"},
    "--vars": {"metavar": "YAML", "help": "variables for dbt"},
    "--profiles-dir": {"type": Path, "metavar": "DIR", "help": "default: where dbt would look"},
    "--seed": {"type": int, "default": 0, "help": "chooses the rows that faults hit"},
    "folder": {"type": Path, "metavar": "DIR", "help": "where the files go"},
    "check": {"metavar": "CHECK", "help": "the check's name, as the build printed it"},
    "--by": {"required": True, "metavar": "NAME", "help": "who accepts the findings"},
    "--reason": {"required": True, "metavar": "TEXT", "help": "why"},
    "--expires": {"type": date.fromisoformat, "metavar": "DATE", "help": "its last day"},
    "--base": {"metavar": "REVISION", "help": "the git revision to compare with"},
    "--output": {"type": Path, "metavar": "DIR", "help": "default: target/gate in the project"},
}
_SHARED = ("--warehouse", "--demo", "--as-of", "--target", "--json")
_DBT = ("--project-dir", "--profiles-dir", "--vars", "--select", "--exclude", "--selector")
_COMMANDS = {
    "build": ("load a delivery, build, gate and publish", "--data", "--project-dir"),
    "test": ("the verdicts of dbt test, without starting dbt", *_DBT),
    "prove": ("show that each check can fail, and what none would catch", *_DBT, "--seed"),
    "coverage": ("the definition of done, model by model", "--project-dir", "--state"),
    "waive": ("accept a check's current findings", "check", "--by", "--reason", "--expires"),
    "report": ("write the HTML report of the latest build", "--project-dir", "--profiles-dir"),
    "export": ("write the published tables as Parquet", "folder"),
    "gate": ("the merge gate, with a Markdown summary", "--project-dir", "--base", "--output"),
}


def main() -> int:
    if sys.getfilesystemencoding() != "utf-8":
        # DuckDB takes paths as UTF-8, whatever the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "vouch", *sys.argv[1:]])
    # A dbt that is cut short leaves semaphores, which Python's tracker clears up with a warning.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    signal.signal(signal.SIGINT, _leave)
    options = _parser().parse_args()
    try:
        answer = _command(options.command).run(options)
    except Exception as error:
        if not _is_users_to_fix(error):
            raise
        say(f"vouch: {error}")
        if options.json:
            print(json.dumps({"error": str(error)}))
        return REFUSED
    # A reader such as `head` may leave early. Until here, a closed pipe or socket is an error.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if options.json:
        print(json.dumps(answer.document, indent=2, default=str))
    else:
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        print(printable(answer.text))
    return int(answer.exit_code)


def _command(name: str) -> ModuleType:
    """What is imported stays to the end, so the garbage collector need never look at it."""
    gc.disable()
    module = importlib.import_module(f"vouch.commands.{name}")
    gc.freeze()
    gc.enable()
    return module


def _leave(*_: object) -> None:
    """Every command survives being killed, so Ctrl-C need not wait for queries to unwind."""
    os.write(2, b"\nvouch: interrupted. Nothing is half written.\n")
    os._exit(INTERRUPTED)


def _is_users_to_fix(error: Exception) -> bool:
    """A refusal, or trouble with a file: a full disk, a lock, a missing permission."""
    from vouch.engines.duckdb import FILE_ERRORS

    return isinstance(error, (Refusal, OSError, *FILE_ERRORS))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vouch",
        description="Turn raw deliveries into marts that Finance can sign.",
        epilog="Exit codes: 0 passed or published, 1 stopped, 2 refused, 3 held by a pause.",
    )
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, (summary, *own) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        for option in (*own, *_SHARED):
            short = ["-s"] if option == "--select" else []
            command.add_argument(*short, option, **_OPTIONS[option])
    parser.set_defaults(select=None, exclude=None, selector=None, vars=None)
    return parser
