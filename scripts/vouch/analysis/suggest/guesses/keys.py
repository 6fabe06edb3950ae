"""The columns that identify a row."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from math import prod

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import NEARLY, Guess, guess, is_nearly_all, listed, on
from vouch.analysis.suggest.profile import DAY, SUPPORT, Field, Profile

Key = tuple[Field, ...]

_MOST_PARTS = 10
_MOST_TRIED = 30
_LINES = 200
_TELLING_COLLISIONS = 10
_DIGEST = re.compile(r"[0-9a-fA-F-]{16,}")
_STEPS = {"1 day": (1, 1), "1 week": (7, 7), "1 month": (28, 31), "1 year": (365, 366)}


def find_keys(profile: Profile, others: Sequence[Profile]) -> tuple[Key, Key]:
    """The key that holds on every row, and the one that would but for a few. Either may be empty.

    An amount, a name or a moment is unique only by chance, so it is never tried.
    """
    if profile.table.key:
        return tuple(profile[name] for name in profile.table.key), ()
    ids = _ids(profile)
    # Where the table's own id repeats, the repeats are the fault, and no other column is the key.
    if ids and _is_own_id_with_faults(profile, ids[0]):
        link = tuple(profile.fields[:2])
        is_link = set(link) == set(ids[:2]) and len(ids) > 1 and _is_nearly_unique(profile, ids[1])
        return link if is_link and _is_unique(profile, *link) else (), (ids[0],)
    for one in _single_keys(profile, ids, others):
        if _is_unique(profile, one):
            return (one,), ()
    near: Key = ()
    for key in islice(_composite_keys(profile, ids), _MOST_TRIED):
        if _is_nearly_unique(profile, *key) and _is_beyond_chance(profile, key):
            if _is_unique(profile, *key):
                return key, ()
            near = near or key
    return (), near


def keys(profile: Profile) -> Iterator[Guess]:
    for key in filter(None, [profile.key, profile.near_key]):
        statement = f"No two rows have the same {' and '.join(one.name for one in key)}"
        arguments = {"columns": listed(key)}
        yield guess(profile, "key", key, statement, "unique_key", arguments, judges="true")
    if profile.rows >= SUPPORT:
        yield guess(profile, "rows", [], "There are rows", "row_count", {"min": 1})


def sequences(profile: Profile) -> Iterator[Guess]:
    """The days of a calendar, and the lines of a document."""
    if not profile.key:
        return
    *document, one = profile.key
    if not document and (step := _step(one)) and _is_calendar(profile):
        statement = f"{one.name} goes on in steps of {step}, with no gap"
        yield guess(profile, "sequence", [one], statement, "in_sequence", on(one, step=step))
    is_position = (
        one.column.kind == "integer" and names.has(one.name, names.POSITION) and one.least in (0, 1)
    )
    if len(document) == 1 and is_position:
        documents = profile.distinct(*document)
        # Where every document has all the numbers, they are the ids of a few things.
        if documents + _LINES <= profile.rows < documents * profile.distinct(one):
            yield guess(
                profile, "sequence", [one, *document],
                f"{one.name} has no gap within one {document[0].name}", "in_sequence",
                on(one, step=1, group_by=listed(document)), is_finding=False,
            )  # fmt: skip


def _ids(profile: Profile) -> list[Field]:
    """The likeliest key first."""

    def is_id(one: Field) -> bool:
        is_digest = one.is_text and all(map(_DIGEST.fullmatch, one.counts))
        is_named = one.is_identifier and not names.has(one.name, names.LABEL)
        return is_named or (is_digest and not one.is_personal)

    return sorted(profile.having(is_id), key=lambda one: not _is_own(profile, one))


def _is_own(profile: Profile, one: Field) -> bool:
    """A bare `sku` or `code` is the table's own only where it comes first."""
    is_plain = names.identified(one.name) or names.ends_in(one.name, names.SURE_IDENTIFIER)
    is_named = names.is_own_id(one.name, profile.table.name)
    return is_named and bool(is_plain or one is profile.fields[0])


def _is_own_id_with_faults(profile: Profile, one: Field) -> bool:
    is_own = _is_own(profile, one)
    if profile.rows < SUPPORT or not (is_own or one is profile.fields[0]):
        return False
    return (
        0 < profile.rows - profile.distinct(one) <= max(1, profile.rows // (10 if is_own else 100))
    )


def _single_keys(profile: Profile, ids: list[Field], others: Sequence[Profile]) -> Iterator[Field]:
    first = profile.fields[0]
    elsewhere = {names.subject(other.table.name)[-1:] for other in others if other is not profile}
    for one in ids:
        # Another thing's id is often unique only until that thing comes again.
        thing = names.identified(one.name)[-1:]
        is_foreign = thing in elsewhere or not names.PEOPLE.isdisjoint(thing)
        is_possible = profile.rows >= SUPPORT and (one is first or not is_foreign)
        if (_is_own(profile, one) or is_possible) and not _repeats_in_sample(one):
            yield one
    if not ids:
        yield from profile.having(lambda one: _step(one) and not _repeats_in_sample(one))[:1]
    if first.is_text and first.values and _is_looked_up(first, profile, others):
        yield first


def _is_looked_up(one: Field, profile: Profile, others: Sequence[Profile]) -> bool:
    """A name is the key of a short table from which another takes its values, again and again."""
    return any(
        theirs.name == one.name
        and 2 * len(theirs.counts) < len(theirs.values)
        and is_nearly_all(sum(value in one.counts for value in theirs.values), len(theirs.values))
        for other in others
        if other is not profile
        for theirs in other.fields
    )


def _composite_keys(profile: Profile, ids: list[Field]) -> Iterator[Key]:
    periods = profile.having(lambda one: one.is_time and _is_whole_days(one))
    positions = profile.having(
        lambda one: one.column.kind == "integer" and names.has(one.name, names.POSITION)
    )
    labels = profile.having(lambda one: one.is_text and 1 < len(one.counts) < len(one.values) / 3)
    anchors = {*ids, *periods, *positions}
    parts = [
        f for f in dict.fromkeys([*ids, *positions, *periods, *labels]) if f.filled == profile.rows
    ]
    parts = sorted(parts[:_MOST_PARTS], key=profile.fields.index)
    for key in (key for size in (2, 3, 4) for key in combinations(parts, size)):
        is_possible = anchors.intersection(key) and _repeats_in_sample(*key) <= NEARLY
        if is_possible and is_nearly_all(prod(map(profile.distinct, key)), profile.rows):
            yield key


def _is_beyond_chance(profile: Profile, key: Key) -> bool:
    """Whether many more rows would share the key, were any part unrelated to the others."""
    rows = profile.rows
    telling = _TELLING_COLLISIONS * (1 + rows - profile.distinct(*key))
    for part in key:
        groups = profile.distinct(*(one for one in key if one is not part))
        pairs = rows * (rows / groups - 1) / 2
        if pairs / profile.distinct(part) < telling:
            return False
    return True


def _is_unique(profile: Profile, *key: Field) -> bool:
    return profile.distinct(*key) == profile.rows


def _is_nearly_unique(profile: Profile, *key: Field) -> bool:
    return is_nearly_all(profile.distinct(*key), profile.rows)


def _repeats_in_sample(*key: Field) -> float:
    """As a share of its rows."""
    return 1 - len(set(zip(*(one.sample for one in key), strict=True))) / len(key[0].sample)


def _is_whole_days(one: Field) -> bool:
    return all(value % DAY == 0 for value in one.counts)


def _step(one: Field) -> str | None:
    """The period of a column that counts off days, weeks, months or years."""
    if not one.is_time or len(one.counts) < 6 or not _is_whole_days(one):
        return None
    gaps = sorted((later - earlier) / DAY for earlier, later in pairwise(one.counts))
    usual = gaps[len(gaps) // 2]
    return next((step for step, (low, high) in _STEPS.items() if low <= usual <= high), None)


def _is_calendar(profile: Profile) -> bool:
    """A table of sales by day may skip a quiet day. One that only describes days may not."""
    return len(profile.fields) == 1 or not {"date", "calendar", "spine"}.isdisjoint(
        names.subject(profile.table.name)[-1:]
    )
