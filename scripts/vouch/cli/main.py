"""The `vouch` command. A subcommand's module is imported only when it runs, to start fast."""

import gc
import importlib
import json
import os
import signal
import sys
from types import ModuleType

from vouch.cli.arguments import parser
from vouch.core.errors import Refusal
from vouch.core.progress import printable, say
from vouch.core.project_files import make_private_the_default

REFUSED = 2
INTERRUPTED = 130


def main() -> int:
    if sys.getfilesystemencoding() != "utf-8":
        # DuckDB takes paths as UTF-8, whatever the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "vouch", *sys.argv[1:]])
    # A dbt that is cut short leaves semaphores, which Python's tracker clears up with a warning.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    signal.signal(signal.SIGINT, _leave)
    # Whatever vouch, dbt or a database writes is private from its first byte.
    make_private_the_default()
    options = parser().parse_args()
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
    module = importlib.import_module(f"vouch.cli.{name}")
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
