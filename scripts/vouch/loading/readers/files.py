"""One delivered file: its format, its bytes and its text."""

import codecs
import gzip
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO, Literal, cast

import webencodings

from vouch.core.errors import Refusal
from vouch.loading.readers import limits

Format = Literal["delimited", "json", "parquet", "workbook"]

FORMATS: dict[str, Format] = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".parquet": "parquet",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xlsb": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
}
BLOCK_SIZE = 4 * 2**20

_SIGNATURES = {
    b"PK\x03\x04": "a workbook (.xlsx or .ods) or a .zip archive",
    b"\xd0\xcf\x11\xe0": "an .xls workbook",
    b"\x1f\x8b": "a .gz file",
    b"PAR1\x15": "a .parquet file",
    b"%PDF-": "a PDF",
}


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    """The path inside the delivery's folder, as messages and provenance give it."""
    member: str | None = None
    """Its name in the zip archive at `path`, if it lies in one."""

    @property
    def gzipped(self) -> bool:
        return self.name.lower().endswith(".gz")

    @property
    def stem(self) -> str:
        return self._unzipped.stem.lower()

    @property
    def extension(self) -> str:
        return self._unzipped.suffix.lower()

    @property
    def _unzipped(self) -> PurePosixPath:
        return PurePosixPath(self.name[: -len(".gz")] if self.gzipped else self.name)

    @property
    def format(self) -> Format | None:
        return FORMATS.get(self.extension)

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
            with ExitStack() as opened:
                stream: IO[bytes] | gzip.GzipFile = opened.enter_context(self.path.open("rb"))
                if self.member:
                    archive = opened.enter_context(zipfile.ZipFile(stream))
                    stream = opened.enter_context(archive.open(self.member))
                if self.gzipped:
                    stream = opened.enter_context(gzip.open(stream))
                yield cast(BinaryIO, stream)
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            kind = "gzip" if self.gzipped else "zip"
            raise self.refusal(f"the {kind} is truncated or damaged. Copy it again.") from error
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
        encoding = self._encoding(encoding)
        problem = f"the text is not {encoding}. State its `encoding` in vouch.yml, such as cp1252."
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

    def _encoding(self, stated: str) -> str:
        """That of the byte-order mark, or else the stated one. What is not text is refused."""
        with self.open() as stream:
            start = stream.read(8)
        for signature, kind in _SIGNATURES.items():
            if start.startswith(signature):
                raise self.refusal(f"this is {kind}, not text. Give it its true extension.")
        # The web has no UTF-32, and would take its mark for that of UTF-16.
        if start.startswith(codecs.BOM_UTF32_LE):
            return "utf-32"
        _, marked = webencodings.decode(
            start, webencodings.Encoding(stated, codecs.lookup("ascii"))
        )
        return str(marked.name)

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
