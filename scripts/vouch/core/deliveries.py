"""A delivery: the files that one load added to the raw zone."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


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
    is_delta: bool = False
    marks_deletions: bool = False


@dataclass(frozen=True)
class Delivery:
    number: int
    loaded_at: datetime
    files: tuple[LoadedFile, ...]
    repeats: tuple[str, ...] = ()
    """The digests of the files that it also held, and that an earlier delivery had stored."""


@dataclass(frozen=True)
class Withdrawal:
    number: int
    by: str
    reason: str
    at: datetime
    is_undone: bool = False
    """It puts the delivery back. The latest entry for a delivery is the one in force."""


class DeliveryState(StrEnum):
    PUBLISHED = "published"
    HELD = "held"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class RecordedBuild:
    """One `vouch build`, and the deliveries that it was made from."""

    run_number: int
    run_at: datetime
    is_published: bool
    last_delivery: int
    withdrawn: frozenset[int]
