"""The `vouch` command. A subcommand's module is imported only when it runs, to start fast."""

import gc
import importlib
import json
import os
import signal
import sys
from pathlib import Path
from types import ModuleType

from vouch.cli.answer import REFUSED, Answer
from vouch.cli.arguments import parser
from vouch.core.errors import Refusal
from vouch.core.progress import printable, say, ticking, uncoloured
from vouch.core.project_files import make_private_the_default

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
    if not options.command:
        parser().print_help(sys.stderr)
        return REFUSED
    junit = options.junit and options.junit.absolute()
    try:
        _write_junit(junit, options.command, None)
        with ticking():
            answer = _command(options.command).run(options)
    except Exception as error:
        answer = _refused(error)
    try:
        _write_junit(junit, options.command, answer)
    except OSError as error:
        # What the command did stands, and so does its exit code.
        say(f"vouch: {junit} could not be written: {error.strerror}")
    _print(
        json.dumps(answer.document, indent=2, default=str)
        if options.json
        else printable(answer.text)
    )
    if answer.aside and not options.json:
        say(answer.aside)
    return int(answer.exit_code)


def _refused(error: Exception) -> Answer:
    if not _is_users_to_fix(error):
        raise error
    say(f"vouch: {uncoloured(str(error))}")
    return Answer("", {"error": str(error)}, REFUSED)


def _write_junit(file: Path | None, command: str, answer: Answer | None) -> None:
    if file:
        from vouch.cli import junit

        junit.write(file, command, answer)


def _print(text: str) -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        print(text, end="\n" if text else "", flush=True)
    except BrokenPipeError:
        # A reader such as `head` left early. Python would flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
