"""A law that the older rows suggest, and that all the rows have yet to confirm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from vouch.analysis.suggest.profile import Field, Profile
from vouch.analysis.suggest.spelling import as_argument
from vouch.core.suggestions import Law, LawKind

NEARLY = 0.02
"""The share of rows that may break a law for it to be worth a look."""


@dataclass(frozen=True)
class Guess:
    law: Law
    judges: str
    """The condition of the rows that say something about it."""
    is_finding: bool = True
    """Whether a few rows that break it are suspect. Those past a guessed bound are not."""
    rivals: object = None
    """Of the guesses that share this, only the first that holds is kept."""


def guess(
    profile: Profile,
    kind: LawKind,
    fields: Sequence[Field],
    statement: str,
    test: str,
    arguments: dict[str, Any],
    *,
    seen: str = "",
    judges: str | None = None,
    is_finding: bool = True,
    rivals: object = None,
) -> Guess:
    """`seen` is what was observed, for the evidence."""
    columns = tuple(one.name for one in fields)
    law = Law(profile.table.name, kind, columns, statement, test, arguments, seen)
    filled = " and ".join(f"{one.sql} is not null" for one in fields)
    return Guess(law, judges or filled or "true", is_finding, rivals)


def on(one: Field, **arguments: object) -> dict[str, Any]:
    """The arguments of a test of one column. Whether it may be NULL is another law's business."""
    return {"column_name": as_argument(one.name), **arguments, "allow_null": True}


def listed(fields: Sequence[Field]) -> list[str]:
    return [as_argument(one.name) for one in fields]


def is_nearly_all(count: int, among: int) -> bool:
    return among - count <= NEARLY * among
