"""Getting a workbook's sheets, within the limits on its size."""

import io
import json
import signal
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile

from vouch.core.errors import Refusal
from vouch.loading.readers import limits
from vouch.loading.readers.files import DataFile


class Failure(IntEnum):
    """Exit codes of `sheet_dump`."""

    TOO_LARGE = 10
    PASSWORD = 11


def list_sheets(file: DataFile) -> dict[str, bool]:
    """Whether each sheet is visible, by name."""
    return dict(map(json.loads, _dump(file)))


def read_sheets(file: DataFile, names: Sequence[str]) -> dict[str, list[bytes]]:
    """Each sheet's rows from its first, as JSON lists. An error is a list of its text."""
    lines = iter(_dump(file, json.dumps(names)))
    return {name: list(takewhile(b"null".__ne__, lines)) for name in names}


def _dump(file: DataFile, *arguments: str) -> list[bytes]:
    with file.open() as stream:
        content = stream.read(limits.WORKBOOK_BYTES + 1)
    return _dump_of(file, content, arguments)


@lru_cache(maxsize=2)
def _dump_of(file: DataFile, content: bytes, arguments: tuple[str, ...]) -> list[bytes]:
    """A sheet of undeclared columns is asked for twice: for its header, and for its rows."""
    size, cells = _measure(content)
    if max(size, len(content)) > limits.WORKBOOK_BYTES or cells > limits.WORKBOOK_CELLS:
        raise _too_large(file)
    # A small file needs much memory only for empty cells, and the first term holds all it may have.
    memory = min(64 * limits.WORKBOOK_CELLS + 16 * size, limits.WORKBOOK_MEMORY)
    program = [sys.executable, "-P", "-m", "vouch.loading.readers.sheet_dump", file.extension]
    done = subprocess.run([*program, str(memory), *arguments], input=content, capture_output=True)
    if done.returncode in (Failure.TOO_LARGE, -signal.SIGABRT):
        raise _too_large(file)
    if done.returncode == Failure.PASSWORD:
        raise file.refusal("the workbook is protected by a password. Save it without one.")
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise file.refusal(
            "this is a damaged workbook, or another kind of file under a workbook's name "
            f"({cause[:200]}). Save it again from a spreadsheet, or give it its true extension."
        )
    return done.stdout.splitlines()


def _measure(content: bytes) -> tuple[int, int]:
    """The unpacked size and the filled cells. Counting their ends is far cheaper than parsing."""
    size, cells = len(content), 0
    # An .xls file is no zip, and calamine reports any damage.
    damage = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(content)) as book:
        size = sum(entry.file_size for entry in book.infolist())
        if size > limits.WORKBOOK_BYTES:
            return size, cells
        for entry in book.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                continue
            with book.open(entry) as part:
                while cells <= limits.WORKBOOK_CELLS and (block := part.read(2**20)):
                    cells += block.count(b"</c>") + block.count(b"</table:table-cell>")
    return size, cells


def _too_large(file: DataFile) -> Refusal:
    return file.refusal(
        f"the workbook is past the limit of {limits.WORKBOOK_CELLS:,} cells, counting the empty "
        f"ones between the filled, or of {limits.WORKBOOK_BYTES >> 20} MiB unpacked. Clear any "
        "stray cell far from the table, or save the sheet as CSV."
    )
