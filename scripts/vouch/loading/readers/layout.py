"""How deliveries are stored: provenance columns, and private files that survive a crash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

FORMAT_VERSION = 2
MANIFEST = "delivery.json"
WITHDRAWALS = "withdrawals.json"
REDELIVERIES = "redelivered.json"
ROWS_PER_DELIVERY = 10**10
PROVENANCE = {
    "_row_id": "bigint",
    "_delivery": "integer",
    "_file": "string",
    "_line": "bigint",
    "_loaded_at": "timestamp",
    "_record": "string",
    "_defect": "string",
    "_extra": "string",
    "_absent": "string",
}


@contextmanager
def create_private(path: Path) -> Iterator[BinaryIO]:
    """A new file that only its owner can read, which is on disk when the block ends."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
