"""The signs and scales of numbers."""

import math
from collections.abc import Iterator

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, is_nearly_all, on
from vouch.analysis.suggest.profile import SUPPORT, Field, Profile

_HEADROOM = 10
_SCALE_SUPPORT = 100
_STEADY = 1.5
_DEGREES = {"lat": 90, "latitude": 90, "lng": 180, "lon": 180, "longitude": 180}


def signs(profile: Profile) -> Iterator[Guess]:
    for one in profile.having(lambda one: one.is_measure or _is_position(one)):
        is_supported = len(one.values) >= SUPPORT or names.has(one.name, names.UNSIGNED)
        is_usual = is_nearly_all(sum(value >= 0 for value in one.values), len(one.values))
        if is_supported and is_usual and one.most > 0 and not names.has(one.name, names.SIGNED):
            statement = f"{one.name} is not negative"
            yield guess(profile, "sign", [one], statement, "in_range", on(one, min=0))


def scales(profile: Profile) -> Iterator[Guess]:
    for one in profile.having(lambda one: one.is_measure and one.is_finite):
        if limit := _DEGREES.get(names.words(one.name)[-1]):
            statement = f"{one.name} is in degrees, from -{limit} to {limit}"
            yield guess(
                profile, "scale", [one], statement, "in_range", on(one, min=-limit, max=limit)
            )
        elif not one.is_personal and (limit := _top_mark(one) or _out_of_reach(one)):
            yield guess(
                profile, "scale", [one], f"{one.name} is at most {limit:,}", "in_range",
                on(one, max=limit), seen=f"the largest is {one.most:,.10g}", is_finding=False,
            )  # fmt: skip


def _is_position(one: Field) -> bool:
    return one.column.is_number and names.ends_in(one.name, frozenset(["number", "num"]))


def _top_mark(one: Field) -> int | None:
    """Marks out of 5 or 10 reach their limit often, which no growing number does."""
    top = one.values[-1]
    is_mark = names.has(one.name, names.RATING) and top in (5, 10, 100)
    return int(top) if is_mark and one.counts[top] >= SUPPORT else None


def _out_of_reach(one: Field) -> int | None:
    """A round number far above any value, for a column that neither grows nor has a long tail."""
    positive = [value for value in one.values if value > 0]
    if len(positive) < _SCALE_SUPPORT or names.has(one.name, names.ACCUMULATING):
        return None
    if one.newer.filled:
        older, newer = one.older, one.newer
        is_steady = older.mean / _STEADY <= newer.mean <= older.mean * _STEADY
        if not is_steady or newer.most > 2 * older.most:
            return None
    least = max(_HEADROOM * one.most, 1)
    power = 10 ** math.floor(math.log10(least))
    limit = next(step * power for step in (2, 5, 10, 20) if step * power > least)
    # With a long tail the next record is far off, and a hundredfold value looks like any other.
    return int(limit) if limit < 100 * positive[len(positive) // 2] else None
