"""How text is laid out in a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from vouch.core.progress import printable

_WIDEST = 110


def width() -> int:
    """Lines in a pipe are not broken, so that a search finds a sentence whole."""
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize


def wrapped(text: str, indent: int = 0, label: str = "") -> str:
    """One paragraph, of which `label` starts the first line. A name is never split."""
    return textwrap.fill(
        printable(" ".join(text.split())),
        max(width(), indent + 20),
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def sections(*parts: str | Sequence[str]) -> str:
    """Each is a text or its lines. An empty one leaves no gap."""
    texts = (part if isinstance(part, str) else "\n".join(part) for part in parts)
    return "\n\n".join(filter(None, texts))


def nearby(place: Path | str) -> str:
    """A path from the working folder, if it is in it."""
    path = Path(place)
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else place)
