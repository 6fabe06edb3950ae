"""Runs a warehouse's `dbt build` in a second process, which starts and parses during the load."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.progress import count_nodes
from vouch.dbt_bridge.runner import Dbt, refuse_unrecorded

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

# Unit tests judge the models' logic, not the data, and the hook judges the rules by itself.
_LEFT_OUT = ("--exclude-resource-type=unit_test", "--exclude=test_name:rules_hold")


class Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def build(self, selection: Sequence[str], environment: Mapping[str, str]) -> None:
        """`environment` adds what is known only after the load, and not read by the parse."""
        self._ask("build", selection, environment)

    def execute(self, statements: Sequence[str]) -> None:
        """On the target's own connection."""
        self._ask("execute", statements, {})

    def _ask(self, *request: object) -> None:
        try:
            self._pipe.send(request)
            while isinstance(message := self._pipe.recv(), tuple):
                count_nodes(*message)
        except (EOFError, ConnectionError):
            message = "dbt's process ended unexpectedly. It may have run out of memory."
        if message:
            raise Refusal(message)


@contextmanager
def standing_by(dbt: Dbt, variables: Sequence[str], log: Path | None = None) -> Iterator[Worker]:
    """The process never outlives the block. `log` takes what it and its children print."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(dbt, variables, theirs, log))
    process.start()
    theirs.close()
    try:
        yield Worker(ours)
    finally:
        process.kill()
        process.join()


def _work(dbt: Dbt, variables: Sequence[str], pipe: Connection, log: Path | None) -> None:
    """Answers a request with each node's number, and at last with what went wrong, or None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if log:
        with log.open("w") as file:
            os.dup2(file.fileno(), 1)
            os.dup2(file.fileno(), 2)
    sending = threading.Lock()

    def report(index: int, total: int) -> None:
        with sending:
            pipe.send((index, total))

    try:
        parsed = dbt.run("parse", "--no-write-json", *variables)
        while True:
            verb, words, environment = pipe.recv()
            if verb == "execute":
                dbt.execute(words)
            else:
                arguments = ["--no-write-json", *_LEFT_OUT, *variables, *words]
                dbt = replace(dbt, environment={**dbt.environment, **environment})
                refuse_unrecorded(dbt.run("build", *arguments, parsed=parsed, on_node=report))
            pipe.send(None)
    except EOFError:
        return
    except (Refusal, OSError) as error:
        pipe.send(str(error))
        threading.Event().wait()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
