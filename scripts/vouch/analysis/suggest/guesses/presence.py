"""Which columns have a value: always, together, or at some stage of a row's life."""

from collections import Counter
from collections.abc import Callable, Iterator

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, is_nearly_all, listed
from vouch.analysis.suggest.profile import SUPPORT, Field, Profile
from vouch.analysis.suggest.spelling import in_sql
from vouch.core.sql import literal

_MOST_STATES = 12
_MOST_DECIDERS = 20
_CASE_SUPPORT = 20
_TELLING_NULLS = 10
_MOST_OTHERWISE = 0.75

Cases = tuple[Field, list[str], list[str]]
"""A column, its values under which something is so, and those under which it is not."""


def required(profile: Profile) -> Iterator[Guess]:
    found = stages(profile)
    for one in profile.fields:
        is_supported = profile.rows >= SUPPORT or one in profile.key
        is_usual = one.filled and is_nearly_all(one.filled, profile.rows)
        if not is_supported or not is_usual or one.name.startswith("_"):
            continue
        is_milestone = _is_milestone(profile, one)
        if is_milestone or (found and one.is_time and not names.has(one.name, names.BEGINNING)):
            # A stage that no row is in today may come before this time.
            for stage in found[:1]:
                yield _when(profile, one, "is not null", "has a value", stage, sorted(stage.counts))
        else:
            statement, arguments = f"{one.name} always has a value", {"columns": listed([one])}
            yield guess(profile, "required", [one], statement, "required", arguments, judges="true")


def stages(profile: Profile) -> list[Field]:
    """The text columns that decide whether a time is filled, or that will once a row is open."""
    times = profile.having(lambda one: one.is_time)
    deciders = [cases[0] for one in times for cases in _cases(profile, one, _is_filled)]
    if any(_is_milestone(profile, one) for one in times):
        deciders += [one for one in _deciders(profile) if names.ends_in(one.name, names.STAGE)]
    return [one for one in dict.fromkeys(deciders) if one.is_text]


def conditions(profile: Profile) -> Iterator[Guess]:
    optional = profile.having(lambda one: one.filled < profile.rows)
    for one in optional:
        for decider, filled, empty in _cases(profile, one, _is_filled)[:1]:
            yield _when(profile, one, "is not null", "has a value", decider, filled)
            if empty:
                yield _when(profile, one, "is null", "is empty", decider, empty)
    for one in profile.having(lambda one: one.is_measure and not one.is_personal and one.counts[0]):
        for decider, zero, _ in _cases(profile, one, lambda value: value == 0)[:1]:
            yield _when(profile, one, "= 0", "is 0", decider, zero)

    together: dict[object, list[Field]] = {}
    for one in optional:
        if profile.rows - one.filled >= _TELLING_NULLS and one.filled >= SUPPORT:
            pattern = one.filled, tuple(map(_is_filled, one.sample))
            together.setdefault(pattern, []).append(one)
    for group in (group for group in together.values() if len(group) > 1):
        filled_ones = [f"{in_sql(one.name)} is not null" for one in group]
        statement = f"{', '.join(one.name for one in group)} are filled together"
        arguments = {"expression": " and ".join(filled_ones), "when": " or ".join(filled_ones)}
        yield guess(profile, "condition", group, statement, "holds", arguments, judges="true")


def _is_milestone(profile: Profile, one: Field) -> bool:
    """A time that a row gets later in its life. In an old export, every row has got that far."""
    is_plan = names.has(one.name, names.PLANNED - names.MILESTONE)
    is_later = one.is_time and one is not profile.event_time
    return is_later and names.has(one.name, names.MILESTONE) and not is_plan


def _is_filled(value: object) -> bool:
    return value is not None


def _cases(profile: Profile, one: Field, is_so: Callable[[object], bool]) -> list[Cases]:
    """The columns that decide it, the clearest first. One that only makes it likelier does not."""
    outcomes = list(map(is_so, one.sample))
    if min(sum(outcomes), len(outcomes) - sum(outcomes)) < _TELLING_NULLS:
        return []
    found = []
    for decider in _deciders(profile):
        so = Counter(state for state, is_it in zip(decider.sample, outcomes, strict=True) if is_it)
        counts = decider.counts
        common = [state for state in counts if counts[state] >= _CASE_SUPPORT]
        always = [state for state in common if is_nearly_all(so[state], counts[state])]
        others = [state for state in counts if state not in always]
        if decider is one or not always or not others:
            continue
        otherwise = sum(so[state] for state in others) / sum(counts[state] for state in others)
        by_chance = otherwise ** sum(counts[state] for state in always)
        if otherwise <= _MOST_OTHERWISE and by_chance < 1e-6:
            # Only where the split is clean is the other side a law too.
            never = [state for state in common if not so[state]] if not otherwise else []
            found.append((otherwise, (decider, always, never)))
    return [cases for _, cases in sorted(found, key=lambda entry: entry[0])]


def _deciders(profile: Profile) -> list[Field]:
    def decides(one: Field) -> bool:
        is_state = one.column.kind == "boolean" or (one.is_text and not one.is_open_ended)
        return is_state and 1 < len(one.counts) <= _MOST_STATES and not one.is_personal

    return sorted(profile.having(decides), key=lambda one: not one.is_text)[:_MOST_DECIDERS]


def _when(
    profile: Profile, one: Field, predicate: str, words: str, decider: Field, states: list[str]
) -> Guess:
    name = in_sql(decider.name)
    if not decider.is_text:
        when = f"{name} is {states[0]}"
    elif len(states) == 1:
        when = f"{name} = {literal(states[0])}"
    else:
        when = f"{name} in ({', '.join(map(literal, states))})"
    arguments = {"expression": f"{in_sql(one.name)} {predicate}", "when": when, "allow_null": True}
    statement = f"{one.name} {words} when {when}"
    return guess(profile, "condition", [one, decider], statement, "holds", arguments, judges=when)
