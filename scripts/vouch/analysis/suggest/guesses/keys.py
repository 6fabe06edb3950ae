"""The columns that identify a row."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from math import prod

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, is_nearly_all, listed, on
from vouch.analysis.suggest.profile import DAY, SUPPORT, Field, Profile

_MOST_PARTS = 10
_MOST_TRIED = 12
_TELLING_COLLISIONS = 10
_DIGEST = re.compile(r"[0-9a-fA-F-]{16,}")
_STEPS = {"1 day": (1, 1), "1 week": (7, 7), "1 month": (28, 31), "1 year": (365, 366)}


def find_key(profile: Profile, others: Sequence[Profile]) -> tuple[Field, ...]:
    """One that holds on every row. An amount, a name or a moment is unique only by chance."""
    if profile.table.key:
        return tuple(profile[name] for name in profile.table.key)
    # Where the table's own id repeats, the repeats are the fault, and no other column is the key.
    almost = near_key(profile)
    singles = [] if almost else [(one,) for one in _single_keys(profile, others)]
    for key in (*singles, *islice(_composite_keys(profile, almost), _MOST_TRIED)):
        if profile.distinct(*key) == profile.rows:
            return key
    return ()


def near_key(profile: Profile) -> tuple[Field, ...]:
    """The table's own id, if a few rows repeat or lack it."""
    for one in _ids(profile)[:1]:
        is_own = names.is_own_id(one.name, profile.table.name)
        most_repeats = max(1, profile.rows // (10 if is_own else 100))
        is_likely = is_own or one is profile.fields[0]
        if is_likely and 0 < profile.rows - profile.distinct(one) <= most_repeats:
            return (one,) if profile.rows >= SUPPORT else ()
    return ()


def keys(profile: Profile) -> Iterator[Guess]:
    for key in filter(None, dict.fromkeys([profile.key, near_key(profile)])):
        statement = f"No two rows have the same {' and '.join(one.name for one in key)}"
        arguments = {"columns": listed(key)}
        yield guess(profile, "key", key, statement, "unique_key", arguments, judges="true")
    if len(profile.key) == 1 and (step := _step(profile.key[0])) and _is_calendar(profile):
        one = profile.key[0]
        statement = f"{one.name} goes on in steps of {step}, with no gap"
        yield guess(profile, "sequence", [one], statement, "in_sequence", on(one, step=step))
    if profile.rows >= SUPPORT:
        yield guess(profile, "rows", [], "There are rows", "row_count", {"min": 1})


def _ids(profile: Profile) -> list[Field]:
    """The likeliest key first."""

    def is_id(one: Field) -> bool:
        is_digest = one.is_text and all(map(_DIGEST.fullmatch, one.counts))
        is_named = one.is_identifier and not names.has(one.name, names.LABEL)
        return is_named or (is_digest and not one.is_personal)

    table = profile.table.name
    return sorted(profile.having(is_id), key=lambda one: not names.is_own_id(one.name, table))


def _single_keys(profile: Profile, others: Sequence[Profile]) -> Iterator[Field]:
    first = profile.fields[0]
    for one in _ids(profile):
        # Another thing's id, further along, is often unique only until that thing comes again.
        is_own = names.is_own_id(one.name, profile.table.name) or one is first
        if is_own and _is_unique_in_sample(one):
            yield one
    periods = profile.having(lambda one: _step(one) and _is_unique_in_sample(one))
    yield from periods[:1] if not _ids(profile) else ()
    if first.is_text and _is_unique_in_sample(first) and _is_looked_up(first, profile, others):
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


def _composite_keys(profile: Profile, almost: tuple[Field, ...]) -> Iterator[tuple[Field, ...]]:
    ids = [one for one in profile.fields if one in _ids(profile)]
    if almost:
        # Only a link between two things, as of one review with each of its orders.
        if profile.fields[:2] == ids[:2] and len(ids) > 1 and _is_nearly_unique(profile, ids[1]):
            yield tuple(ids[:2])
        return

    periods = profile.having(lambda one: one.is_time and _is_whole_days(one))
    positions = profile.having(
        lambda one: one.column.kind == "integer" and names.has(one.name, names.POSITION)
    )
    labels = profile.having(lambda one: one.is_text and 1 < len(one.counts) < len(one.values) / 3)
    anchors = {*ids, *periods, *positions}
    parts = [
        f for f in dict.fromkeys([*ids, *positions, *periods, *labels]) if _is_full(profile, f)
    ]
    parts = sorted(parts[:_MOST_PARTS], key=profile.fields.index)
    for size in (2, 3, 4):
        for key in combinations(parts, size):
            is_possible = anchors.intersection(key) and _is_unique_in_sample(*key)
            if is_possible and _is_beyond_chance(profile, key):
                yield key


def _is_beyond_chance(profile: Profile, key: tuple[Field, ...]) -> bool:
    """Whether many rows would share the key, were its last part unrelated to the others."""
    rows = profile.rows
    if prod(map(profile.distinct, key)) < rows:
        return False
    for last in key:
        groups = profile.distinct(*(one for one in key if one is not last))
        pairs = rows * (rows / groups - 1) / 2
        if pairs / profile.distinct(last) < _TELLING_COLLISIONS:
            return False
    return True


def _is_full(profile: Profile, one: Field) -> bool:
    return one.filled == profile.rows


def _is_nearly_unique(profile: Profile, one: Field) -> bool:
    return is_nearly_all(profile.distinct(one), profile.rows)


def _is_unique_in_sample(*key: Field) -> bool:
    return len(set(zip(*(one.sample for one in key), strict=True))) == len(key[0].sample) > 0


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
