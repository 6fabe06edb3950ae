"""The columns that hold another table's key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, listed
from vouch.analysis.suggest.profile import SUPPORT, Field, Profile
from vouch.core.suggestions import Table

_MOST_PARENTS = 3
_TELLING_LENGTH = 6
_OF_A_LIST = ("master", "list", "lookup", "directory", "clean", "enriched", "current", "export")


def worth_profiling(tables: Sequence[Table]) -> list[Table]:
    """Those that are studied, and those that one of their columns is named after."""
    columns = {c.name for table in tables if table.is_studied for c in table.columns}
    things = {word for column in columns for word in names.identified(column)}
    return [
        table
        for table in tables
        if table.columns
        if table.is_studied
        or things.intersection(names.subject(table.name)[-1:])
        or table.columns[0].name in columns
    ]


def references(profile: Profile, others: Sequence[Profile]) -> Iterator[Guess]:
    parents = [
        other
        for other in others
        if len(other.key) == 1
        and other.rows
        and other is not profile
        and profile.table.name not in other.table.ancestors
    ]
    for one in profile.having(lambda one: one.column.kind in ("text", "uuid", "integer")):
        possible = [parent for parent in parents if _may_refer(profile, one, parent)]
        possible.sort(key=lambda parent: _rank(profile, one, parent))
        for parent in possible[:_MOST_PARENTS]:
            field = parent.key[0]
            arguments = {
                "columns": listed([one]),
                "to": parent.table.in_dbt,
                "field": listed([field])[0],
                "allow_null": True,
            }
            statement = f"Every {one.name} is found in {parent.table.name}.{field.name}"
            found = guess(
                profile, "reference", [one], statement, "references", arguments,
                rivals=(one, "reference"),
            )  # fmt: skip
            yield replace(found, law=replace(found.law, parent=parent.table.name))


def dated_parent(profile: Profile, others: Sequence[Profile]) -> tuple[Field, Profile] | None:
    """The column that names the event to which a row belongs, and the table of those events."""
    dated = [other for other in others if len(other.key) == 1 and other.event_time]
    found = (
        (one, parent)
        for one in profile.having(lambda one: one.is_identifier)
        for parent in dated
        if _may_refer(profile, one, parent)
    )
    return max(found, key=lambda pair: pair[1].rows, default=None)


def _may_refer(profile: Profile, one: Field, parent: Profile) -> bool:
    key, table = parent.key[0], parent.table.name
    if one.column.kind != key.column.kind:
        return False
    thing = names.identified(key.name) or names.subject(table)[-1:]
    is_named = bool(thing) and names.identified(one.name)[-len(thing) :] == thing
    if profile.key == (one,):
        # Of two tables with one key, the one that is named after it is the parent.
        is_theirs = names.is_own_id(key.name, table)
        return is_named and is_theirs and not names.is_own_id(one.name, profile.table.name)
    if is_named:
        return names.is_own_id(key.name, table) or not key.is_identifier or _is_home(parent)
    # Small numbers and short codes lie among another table's by chance. Long texts do not.
    is_telling = one.column.kind == "uuid" or (one.is_text and one.least >= _TELLING_LENGTH)
    if not is_telling or one.filled < SUPPORT or not _is_home(parent):
        return False
    return not one.counts.keys().isdisjoint(key.counts)


def _is_home(parent: Profile) -> bool:
    """Whether it lists the things that its key stands for, and does not merely mention them."""
    key, table = parent.key[0], parent.table.name
    thing = names.identified(key.name)
    is_own = names.is_own_id(key.name, table) or not names.ends_in(key.name, names.SURE_IDENTIFIER)
    return is_own or tuple(w for w in names.subject(table) if w not in _OF_A_LIST) == thing


def _rank(profile: Profile, one: Field, parent: Profile) -> tuple[object, ...]:
    """The fullest list of the things first, since a filtered one holds them only by chance."""
    table = parent.table
    return (
        not names.is_own_id(parent.key[0].name, table.name),
        -parent.rows,
        parent.key[0].name != one.name,
        table.name not in profile.table.ancestors,
        not table.is_studied,
        table.name,
    )
