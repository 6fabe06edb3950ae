"""Progress goes to standard error, which leaves standard output to the result."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def printable(text: object) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(text))


def uncoloured(message: str) -> str:
    """dbt colours some of its errors, wherever they go."""
    return _COLOUR.sub("", message)


class _StatusLine:
    """The last line of a terminal, which is written over and leaves nothing behind."""

    def __init__(self) -> None:
        self.lock, self.shown = threading.RLock(), ""
        self.detail, self.since = "", time.monotonic()

    def show(self, text: str) -> None:
        with self.lock:
            if text or self.shown:
                sys.stderr.write(f"\r{' ' * len(self.shown)}\r{text}")
                sys.stderr.flush()
            self.shown = text

    def refresh(self) -> None:
        with self.lock:
            seconds = int(time.monotonic() - self.since)
            parts = [self.detail, f"{seconds} s" if seconds else ""]
            self.show(f"  {', '.join(filter(None, parts))}".rstrip())


_status = _StatusLine()


def say(message: object) -> None:
    with _status.lock:
        _status.show("")
        print(printable(message), file=sys.stderr, flush=True)
        _status.detail, _status.since = "", time.monotonic()


def count_nodes(index: int, total: int) -> None:
    """One line that counts up on a terminal, and a line for each quarter in a log."""
    line = f"{index} of {total} models and checks"
    if sys.stderr.isatty():
        _status.detail = line if index < total else "judging the results"
        _status.refresh()
    elif index * 4 // total > (index - 1) * 4 // total:
        say(f"  {line}")


@contextmanager
def ticking() -> Iterator[None]:
    """On a terminal, any step that takes over a second shows how long it has run."""
    done = threading.Event()

    def tick() -> None:
        while not done.wait(1):
            _status.refresh()

    ticker = threading.Thread(target=tick, daemon=True)
    if sys.stderr.isatty():
        ticker.start()
    try:
        yield
    finally:
        done.set()
        if ticker.is_alive():
            ticker.join()
        _status.show("")
