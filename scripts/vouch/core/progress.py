"""Progress goes to standard error, which leaves standard output to the result."""

import sys


def printable(text: object) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(text))


def say(message: object) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def count_nodes(index: int, total: int) -> None:
    """One line that counts up on a terminal, and a line for each quarter in a log."""
    line = f"  {index} of {total} models and checks"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if index == total else "", file=sys.stderr, flush=True)
    elif index * 4 // total > (index - 1) * 4 // total:
        say(line)
