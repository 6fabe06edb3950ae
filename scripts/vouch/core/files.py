"""Writing files so that a crash leaves the old version or the new one, whole.

A new file is private. One that is replaced keeps the mode and group that its owner gave it.
"""

import os
import sys
from pathlib import Path
from stat import S_IMODE

PRIVATE = 0o600
PRIVATE_FOLDER = 0o700


def sync(path: Path) -> None:
    # Windows cannot open a folder, and flushes only a file that is open for writing.
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def inherit_access(new: Path, old: Path) -> None:
    if not old.exists():
        new.chmod(PRIVATE_FOLDER if new.is_dir() else PRIVATE)
        return
    access = old.stat()
    if sys.platform != "win32" and new.stat().st_gid != access.st_gid:
        os.chown(new, -1, access.st_gid)
    mode = S_IMODE(access.st_mode)
    # Whoever may read a file may enter the folders that stand for it.
    new.chmod(mode | PRIVATE_FOLDER | (mode & 0o444) >> 2 if new.is_dir() else mode)


def move(source: Path, target: Path) -> None:
    """Readers that hold the old file open keep reading it."""
    source.replace(target)
    sync(target.parent)


def replace(source: Path, target: Path) -> None:
    sync(source)
    inherit_access(source, target)
    move(source, target)


def write_text(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(PRIVATE)
    draft.write_text(text, encoding="utf-8", newline="")
    replace(draft, path)
