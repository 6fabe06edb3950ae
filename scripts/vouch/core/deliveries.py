"""A delivery: the files that one load added to the raw zone."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class LoadedFile:
    table: str
    file: str
    rows: int
    content: str
    """A digest of the decompressed bytes."""
    reading: str
    """A digest of the settings and the declared columns with which they were read."""
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Delivery:
    number: int
    loaded_at: datetime
    files: tuple[LoadedFile, ...]
