"""Reading and writing the files of a user's project, which are shared and not private."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal

_PRIVATE = 0o077
_users_umask: int | None = None


def make_private_the_default() -> None:
    global _users_umask
    _users_umask = os.umask(_PRIVATE)


@contextmanager
def ordinary_modes() -> Iterator[None]:
    """What is created here gets the mode that any other program of the user's would give it."""
    vouchs_umask = None if _users_umask is None else os.umask(_users_umask)
    try:
        yield
    finally:
        if vouchs_umask is not None:
            os.umask(vouchs_umask)


def read(path: Path) -> str:
    """With its own line ends. A file that does not exist is empty."""
    try:
        return path.read_bytes().decode() if path.exists() else ""
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def write(path: Path, text: str) -> None:
    """A file that exists keeps its mode, and a link stays a link."""
    if path.is_file():
        files.write_text(path.resolve(), text)
        return
    with ordinary_modes():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")


def create_all(texts: Mapping[Path, str]) -> None:
    """Write new files: all of them or, if one exists or cannot be written, none."""
    if taken := [path for path in texts if os.path.lexists(path)]:
        raise Refusal(f"{taken[0]} is in the way, and vouch never overwrites a file. Move it.")
    with ordinary_modes(), ExitStack() as undo:
        for path, text in texts.items():
            for folder in reversed([folder for folder in path.parents if not folder.exists()]):
                folder.mkdir()
                undo.callback(folder.rmdir)
            with path.open("x", encoding="utf-8", newline="") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()


def line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


@dataclass(frozen=True)
class Edit:
    """A change that has been worked out, so that a command can refuse before it writes anything."""

    path: Path
    before: str
    after: str
