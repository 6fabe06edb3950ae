"""Writing files so that a crash leaves the old version or the new one, whole."""

import os
from pathlib import Path

PRIVATE = 0o600
PRIVATE_FOLDER = 0o700


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def replace(source: Path, target: Path) -> None:
    """Readers that hold the old file open keep reading it."""
    sync(source)
    source.replace(target)
    sync(target.parent)


def write_text(path: Path, text: str, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode)
    draft.write_text(text, encoding="utf-8", newline="")
    replace(draft, path)
