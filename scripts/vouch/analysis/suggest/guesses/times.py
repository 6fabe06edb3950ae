"""How times lie to the clock, to the start of the history and to each other."""

from bisect import bisect
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import permutations

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, is_nearly_all, on
from vouch.analysis.suggest.profile import DAY, SUPPORT, Field, Profile
from vouch.analysis.suggest.spelling import as_argument

_YEAR = 365 * DAY
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MOST_TIMES = 24


def horizons(profile: Profile, clock: datetime) -> Iterator[Guess]:
    now = clock.timestamp()
    for one in profile.having(lambda one: one.is_time):
        lead = max(0, one.quantile(0.98) - now)
        if not lead and _is_record(profile, one):
            # A time without a zone may be that of a place which is ahead of UTC.
            statement, grace = f"{one.name} is not in the future", DAY
        else:
            years = 10 if lead < 2 * _YEAR else 50
            statement, grace = f"{one.name} is less than {years} years ahead", years * _YEAR
        if lead < 10 * _YEAR:
            arguments = on(one, grace_minutes=grace // 60)
            yield guess(profile, "horizon", [one], statement, "not_future", arguments)


def starts(profile: Profile) -> Iterator[Guess]:
    """A history grows at its end. Dates of birth thin out towards the past, and have no start."""
    for one in profile.having(lambda one: one.is_time and one.is_finite and not one.is_personal):
        first = one.older.least
        is_sharp = bisect(one.values, first + _YEAR / 2) >= max(SUPPORT / 2, len(one.values) / 100)
        if is_sharp and 0 < first <= min(one.newer.least, 200 * _YEAR):
            day = _EPOCH + timedelta(seconds=first)
            year = (day - timedelta(seconds=_YEAR / 2)).year
            yield guess(
                profile, "start", [one], f"{one.name} is not before {year}", "in_range",
                on(one, min=f"{year}-01-01"), seen=f"the history starts on {day:%F}",
                is_finding=False,
            )  # fmt: skip


def orders(profile: Profile) -> Iterator[Guess]:
    times = profile.having(lambda one: one.is_time)[:_MOST_TIMES]
    gaps = {pair: found for pair in permutations(times, 2) if (found := _gaps(profile, *pair))}
    exact = {pair for pair, found in gaps.items() if found[0] >= 0}
    for (earlier, later), found in gaps.items():
        # It follows from two other orders, if the time between is always there.
        if any(
            {(earlier, between), (between, later)} <= exact and between.filled == profile.rows
            for between in times
        ):
            continue
        pair, until = [earlier, later], as_argument(later.name)
        yield guess(
            profile, "order", pair, f"{earlier.name} is not after {later.name}", "compares",
            on(earlier, operator="<=", to=until),
        )  # fmt: skip
        if _is_brief(earlier, found):
            yield guess(
                profile, "lag", pair, f"{later.name} is within 2 years of {earlier.name}",
                "elapsed", on(earlier, until=until, max_minutes=2 * _YEAR // 60), is_finding=False,
                rivals=(later, "lag"),
            )  # fmt: skip


def _is_record(profile: Profile, one: Field) -> bool:
    """Whether it tells what has happened. A plan runs ahead of the events that it belongs to."""
    if names.has(one.name, names.PLANNED) or profile.key == (one,):
        return False
    is_past_tense = any(word.endswith("ed") for word in names.words(one.name))
    events = profile.event_time
    return is_past_tense or (events is not None and one.most <= events.most + DAY)


def _gaps(profile: Profile, earlier: Field, later: Field) -> list[float] | None:
    """The sampled gaps in order, if they show an order that is no accident."""
    is_plan = names.has(later.name, names.PLANNED) and not names.has(earlier.name, names.PLANNED)
    # Nothing is bound to be on time.
    if is_plan and earlier is not profile.event_time:
        return None
    pairs = [pair for pair in zip(earlier.sample, later.sample, strict=True) if None not in pair]
    gaps = sorted(second - first for first, second in pairs)
    if len(gaps) < SUPPORT or gaps[-1] <= 0:
        return None
    if not is_nearly_all(sum(gap >= 0 for gap in gaps), len(gaps)):
        return None
    if names.are_ends(earlier.name, later.name):
        return gaps
    # Unless times from different rows are often out of order, the two merely lie in other years.
    shifted = zip(pairs, pairs[1:] + pairs[:1], strict=True)
    crossed = sum(first > second for (first, _), (_, second) in shifted)
    return gaps if crossed >= max(8, len(gaps) / 10) else None


def _is_brief(earlier: Field, gaps: list[float]) -> bool:
    """A gap that is short beside the history. One that is not may only have been cut off by it."""
    longest, history = gaps[-1], earlier.values[-1] - earlier.values[0]
    return bool(longest <= min(_YEAR / 3, history / 4))
