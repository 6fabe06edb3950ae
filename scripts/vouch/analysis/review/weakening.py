"""Pairs the base's safeguards with the change's, and says what became of each."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from vouch.analysis.review.safeguards import Safeguard
from vouch.analysis.review.strictness import Rank, members, rank
from vouch.core.review import CheckChange
from vouch.core.sql import Row

_MOST_SHOWN = 3
_GONE = {
    "contract": "no longer enforced",
    "comparison": "taken out of the comparison with what is published",
}
_COLUMNS = ("column_name", "column", "columns")


@dataclass(frozen=True)
class Renames:
    relations: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)
    """For each relation of the change, each column that is gone paired with each that is new."""


@dataclass
class Pairing:
    changes: list[CheckChange] = field(default_factory=list)
    earlier: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    """The relation and name that each of the change's checks had in the base."""
    added: list[Safeguard] = field(default_factory=list)


def pair(
    base: Sequence[Safeguard],
    head: Sequence[Safeguard],
    renames: Renames,
    disabled: Collection[str],
) -> Pairing:
    pairing, free = Pairing(), list(head)
    left = [(guard, _readings(guard, renames)) for guard in base]
    # A check keeps its name, or else is as strict under another, or else is on the same columns.
    for fits in (_has_same_name, _is_as_strict, _has_same_columns):
        unpaired = []
        for guard, readings in left:
            if not (new := next((n for n in free if any(fits(r, n) for r in readings)), None)):
                unpaired.append((guard, readings))
                continue
            free.remove(new)
            pairing.earlier[new.relation, new.name] = guard.relation, guard.name
            found = min((list(_differences(r, new)) for r in readings), key=_weight)
            found += [(f"renamed to {new.name}", False)] if _is_renamed(guard, new, found) else []
            pairing.changes += _as_one(guard.name, new.relation, found)
        left = unpaired

    for guard, readings in left:
        twin = next((n for n in head if any(_is_as_strict(r, n) for r in readings)), None)
        gone = "disabled" if guard.name in disabled else _GONE.get(guard.kind, "removed")
        change = f"{gone}, but {twin.name} checks as much" if twin else gone
        pairing.changes.append(CheckChange(guard.name, guard.relation, change, not twin))
    pairing.added = free
    pairing.changes += [CheckChange(new.name, new.relation, "added", False) for new in free]
    pairing.changes += _hidden_columns(head, renames)
    pairing.changes.sort(key=lambda c: (not c.is_weaker, c.relation, c.check_name))
    return pairing


def new_waivers(base: Sequence[Row], head: Sequence[Row]) -> Iterator[CheckChange]:
    """Those that are new or last longer. A finding can be raw text, so it is not shown."""

    def finding(waiver: Row) -> tuple[str, ...]:
        return tuple(waiver[n] for n in ("check_name", "relation", "finding_key", "finding_value"))

    def lasts_as_long(old: Row, new: Row) -> bool:
        if not (old["expires_on"] or new["expires_on"]):
            # A waiver of the data's age runs from the day on which it was given.
            return bool(old["waived_on"] >= new["waived_on"])
        return bool(new["expires_on"]) and (old["expires_on"] or "never") >= new["expires_on"]

    for waiver in head:
        before = [old for old in base if finding(old) == finding(waiver)]
        if not any(lasts_as_long(old, waiver) for old in before):
            until = f"until {waiver['expires_on']}" if waiver["expires_on"] else "with no end"
            change = f"{'longer' if before else 'new'} waiver by {waiver['waived_by']}, {until}"
            yield CheckChange(
                waiver["check_name"], waiver["relation"], f"{change}: {waiver['reason']}", True
            )


def _readings(guard: Safeguard, renames: Renames) -> list[Safeguard]:
    """The base's safeguard in the change's names: as it is, and under each renamed column."""
    relation = renames.relations.get(guard.relation, guard.relation)
    moved = replace(guard, relation=relation, settings=_renamed(guard.settings, renames.relations))
    readings = [replace(guard, relation=relation), moved]
    for pairs in renames.columns.values():
        for old, new in pairs:
            settings = _renamed(moved.settings, {old: new})
            readings += [replace(moved, settings=settings)] if settings != moved.settings else []
    return readings


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _renamed(item, names) for name, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    if isinstance(value, str) and names:
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), value)
    return value


def _has_same_name(old: Safeguard, new: Safeguard) -> bool:
    # The relation of a singular test is only the first that it reads.
    return old.name == new.name and (old.relation == new.relation or old.kind == "singular")


def _is_as_strict(old: Safeguard, new: Safeguard) -> bool:
    is_alike = (old.relation, old.kind) == (new.relation, new.kind)
    return is_alike and not any(is_weaker for _, is_weaker in _differences(old, new))


def _has_same_columns(old: Safeguard, new: Safeguard) -> bool:
    return (old.relation, old.kind) == (new.relation, new.kind) and all(
        old.settings.get(name) == new.settings.get(name) for name in _COLUMNS
    )


def _is_renamed(old: Safeguard, new: Safeguard, differences: list[tuple[str, bool]]) -> bool:
    """dbt names a test after its arguments, so a new name says nothing more where they changed."""
    return old.name != new.name and not differences


def _differences(old: Safeguard, new: Safeguard) -> Iterator[tuple[str, bool]]:
    """Each in words, with whether it counts as a weakening."""
    if old.kind != new.kind:
        yield f"changed from {old.kind} to {new.kind}, which cannot be ranked", True
        return
    ranks = {
        name: rank(
            new.kind, name, old.settings.get(name), new.settings.get(name), is_known=new.is_known
        )
        for name in old.settings | new.settings
    }
    for name, found in ranks.items():
        if found is not Rank.SAME:
            words = _in_words(name, old.settings.get(name), new.settings.get(name), found)
            yield words, found is not Rank.STRICTER
    if new.causes:
        public_first = sorted(new.causes, key=lambda cause: (" _" in cause, cause))
        yield f"rests on {_listed(public_first)}, whose change cannot be ranked", True


def _in_words(name: str, old: Any, new: Any, found: Rank) -> str:
    if name == "where" and found is Rank.WEAKER:
        return f"narrowed by where: {new}"
    if name in ("sql", "rows", "overrides", "thresholds by column"):
        subject = {"sql": "its SQL", "rows": "its rows"}.get(name, f"its {name}")
        how = {Rank.UNKNOWN: "in a way that cannot be ranked"}.get(found, f"to be {found.value}")
        return f"{subject} changed {how}"
    is_level = name in ("severity", "tier", "action")
    verb = {
        Rank.WEAKER: "lowered" if is_level else "loosened",
        Rank.STRICTER: "raised" if is_level else "tightened",
    }.get(found, "changed")
    remark = ", which cannot be ranked" if found is Rank.UNKNOWN else ""
    if isinstance(old, list) and isinstance(new, list) and set(members(old)) != set(members(new)):
        gained = [item for item in members(new) if item not in members(old)]
        lost = [item for item in members(old) if item not in members(new)]
        parts = [
            f"{how} {_listed(items)}"
            for how, items in (("gains", gained), ("loses", lost))
            if items
        ]
        return f"{name} {verb}: {', and '.join(parts)}{remark}"
    shown = ["none" if value is None else str(value) for value in (old, new)]
    return f"{name} {verb} from {shown[0]} to {shown[1]}{remark}"


def _listed(items: Sequence[str]) -> str:
    rest = len(items) - _MOST_SHOWN
    return ", ".join(items[:_MOST_SHOWN]) + (f" and {rest} more" if rest > 0 else "")


def _weight(differences: list[tuple[str, bool]]) -> tuple[int, int]:
    return sum(is_weaker for _, is_weaker in differences), len(differences)


def _as_one(name: str, relation: str, differences: list[tuple[str, bool]]) -> list[CheckChange]:
    words = "; ".join(text for text, _ in sorted(differences, key=lambda d: not d[1]))
    is_weaker = any(is_weaker for _, is_weaker in differences)
    return [CheckChange(name, relation, words, is_weaker)] if differences else []


def _hidden_columns(head: Sequence[Safeguard], renames: Renames) -> Iterator[CheckChange]:
    """The comparison does not judge a column whose name starts with an underscore."""
    for guard in (guard for guard in head if guard.kind == "comparison"):
        for old, new in renames.columns.get(guard.relation, ()):
            if new == f"_{old}":
                change = f"{old} is taken out of the comparison, as {new}"
                yield CheckChange(guard.name, guard.relation, change, True)
