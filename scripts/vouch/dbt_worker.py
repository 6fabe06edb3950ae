"""Runs a warehouse's `dbt build` in a second process, which starts and parses during the load."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from vouch.dbt_runner import Dbt, building_past_failures, refuse_unrecorded
from vouch.errors import Refusal
from vouch.progress import count_nodes

# Unit tests judge the models' logic, not the data, and the hook judges the rules by itself.
_LEFT_OUT = ("--exclude-resource-type=unit_test", "--exclude=test_name:rules_hold")


@contextmanager
def standing_by(dbt: Dbt) -> Iterator[Callable[[list[str]], None]]:
    """Yields a function that builds a selection. The process never outlives the block."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(dbt, theirs))
    worker.start()
    theirs.close()

    def build(selection: list[str]) -> None:
        try:
            ours.send(selection)
            while isinstance(message := ours.recv(), tuple):
                count_nodes(*message)
        except (EOFError, ConnectionError):
            message = "dbt's process ended unexpectedly. It may have run out of memory."
        if message:
            raise Refusal(message)

    try:
        yield build
    finally:
        worker.kill()
        worker.join()


def _work(dbt: Dbt, pipe: Connection) -> None:
    """Sends each node's number, and at last what went wrong, or None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sending = threading.Lock()

    def report(index: int, total: int) -> None:
        with sending:
            pipe.send((index, total))

    try:
        parsed = dbt.run("parse", "--no-write-json")
        arguments = ["--no-write-json", *_LEFT_OUT, *pipe.recv()]
        with building_past_failures():
            refuse_unrecorded(dbt.run("build", *arguments, parsed=parsed, on_node=report))
        pipe.send(None)
    except (Refusal, OSError) as error:
        pipe.send(str(error))
        threading.Event().wait()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
