"""One delivered file: its format, its bytes and its text."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal, cast

from vouch.core.errors import Refusal
from vouch.loading.readers import limits

Format = Literal["delimited", "json", "parquet"]

FORMATS: dict[str, Format] = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".parquet": "parquet",
}
BLOCK_SIZE = 4 * 2**20


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    """The path inside the delivery's folder, as messages and provenance give it."""

    @property
    def gzipped(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @property
    def stem(self) -> str:
        return self._unzipped.stem.lower()

    @property
    def extension(self) -> str:
        return self._unzipped.suffix.lower()

    @property
    def _unzipped(self) -> Path:
        return Path(self.path.stem) if self.gzipped else self.path

    def refusal(self, problem: str, line: int | None = None) -> Refusal:
        return Refusal(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def empty(self) -> Refusal:
        return self.refusal("the file is empty. Export it again, or remove it from the folder.")

    def too_large(self) -> Refusal:
        return self.refusal(
            f"the file holds more than the limit of {limits.FILE_BYTES >> 30} GiB. "
            "Split it into numbered files."
        )

    def too_long(self, line: int) -> Refusal:
        return self.refusal(
            f"the record is longer than the limit of {limits.RECORD_BYTES >> 20} MiB.", line
        )

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The decompressed bytes."""
        try:
            with gzip.open(self.path) if self.gzipped else self.path.open("rb") as stream:
                yield cast(BinaryIO, stream)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise self.refusal("the gzip is truncated or damaged. Copy it again.") from error
        except OSError as error:
            raise self.refusal(f"the file cannot be read ({error.strerror}).") from error

    def digest(self) -> str:
        """Identifies the content, whatever the file's name or compression."""
        digest, size = hashlib.sha256(), 0
        with self.open() as stream:
            stored_size = self.path.stat().st_size
            while block := stream.read(2**20):
                size += len(block)
                if max(size, stored_size) > limits.FILE_BYTES:
                    raise self.too_large()
                digest.update(block)
        if not size:
            raise self.empty()
        return digest.hexdigest()

    def version(self) -> tuple[int, int]:
        """Changes whenever the file is written."""
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def blocks(self, encoding: str) -> Iterator[bytes]:
        """The text as UTF-8, in blocks that end with a line unless that line is past the limit."""
        problem = (
            f"the text is not {encoding}. "
            "State the table's `encoding` in vouch.yml, such as cp1252 or utf-16."
        )
        lines_before = 0
        with self.open() as stream:
            # Undecodable bytes become surrogates, whose position gives the line to report.
            text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            try:
                block = text.read(BLOCK_SIZE).removeprefix("\ufeff")
                while block := block + text.readline(limits.RECORD_BYTES + 1):
                    encoded = block.encode()
                    yield encoded
                    lines_before += _line_ends(block)
                    block = text.read(BLOCK_SIZE)
            except UnicodeEncodeError as error:
                line = lines_before + _line_ends(error.object[: error.start]) + 1
                raise self.refusal(problem, line) from error
            except UnicodeError as error:
                raise self.refusal(problem) from error

    def lines(self, encoding: str) -> Iterator[list[bytes]]:
        """The lines with their ends, a block at a time."""
        lines_before = 0
        for block in self.blocks(encoding):
            lines = block.splitlines(keepends=True)
            longest = max(lines, key=len)
            if len(longest) > limits.RECORD_BYTES:
                raise self.too_long(lines_before + lines.index(longest) + 1)
            yield lines
            lines_before += len(lines)


def _line_ends(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
