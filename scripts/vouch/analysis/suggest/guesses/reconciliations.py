"""What a model must share with the tables that its SQL copies from, or adds up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from vouch.analysis.suggest.derivation import Derivation, Origin, Path, derive
from vouch.analysis.suggest.guesses.guess import Guess, guess, listed
from vouch.analysis.suggest.profile import Field, Profile
from vouch.analysis.suggest.spelling import as_argument, in_sql, snake_case
from vouch.core.columns import folded
from vouch.core.suggestions import Table

Copies = dict[Field, str]
"""Our columns, each with the name of its original."""


def reconciliations(profile: Profile, tables: Mapping[str, Table]) -> Iterator[Guess]:
    table = profile.table
    inputs = [tables[name] for name in table.ancestors if name in tables]
    derivation = table.query and derive(table.query, inputs, profile.session.engine)
    if not derivation:
        return
    origins = {
        one: origin
        for one in profile.fields
        if (origin := derivation.columns.get(folded(one.name))) and not one.name.startswith("_")
    }
    readings = {origin.path: tables[origin.table] for origin in origins.values()}
    if driver := derivation.driver:
        copies = _copies(origins, driver.path)
        yield from _same_rows(profile, tables[driver.table], copies)
    for path, parent in readings.items():
        yield from _lookups(profile, parent, path, origins, derivation)
    for one, origin in origins.items():
        if origin.is_total and one.column.is_number:
            yield from _total(profile, one, origin, tables[origin.table], bool(derivation.equal))


def _copies(origins: dict[Field, Origin], path: Path, how: str = "copy") -> Copies:
    return {
        one: origin.column
        for one, origin in origins.items()
        if (origin.path, origin.how) == (path, how) and origin.column
        if one.column.kind not in ("list", "json", "other")
    }


def _same_rows(profile: Profile, parent: Table, copies: Copies) -> Iterator[Guess]:
    if not copies:
        statement = f"There are as many rows as in {parent.name}"
        counts = {"measures": ["count(*)"], "to_measures": ["count(*)"]}
        yield _against(profile, parent, [], "totals_of", statement, "reconciles", counts)
        return
    fields = list(copies)
    pairs = dict(zip(listed(fields), map(as_argument, copies.values()), strict=True))
    arguments: dict[str, Any] = {"columns": pairs if [*pairs] != [*pairs.values()] else [*pairs]}
    if profile.key and set(profile.key) < set(copies):
        arguments["key"] = listed(profile.key)
    statement = f"The rows are those of {parent.name}, in {', '.join(one.name for one in fields)}"
    yield _against(profile, parent, fields, "rows_of", statement, "same_rows", arguments)


def _lookups(
    profile: Profile, parent: Table, path: Path, origins: dict[Field, Origin], model: Derivation
) -> Iterator[Guess]:
    """Values that were copied from one row are found together in one row."""
    copies = {f: name for f, name in _copies(origins, path).items() if f.filled}
    joined_on = {
        one: theirs.column
        for pair in model.equal
        for ours, theirs in (pair, pair[::-1])
        for one, origin in origins.items()
        if origin == ours and (theirs.path, theirs.how) == (path, "copy") and theirs.column
        if one not in copies
    }
    # One NULL leaves a whole row unjudged, so a column that is often empty is looked up by itself.
    most = max((one.filled for one in copies), default=0)
    usual = {one: name for one, name in copies.items() if one.filled == most}
    anchor = joined_on | ({one: usual[one] for one in profile.key if one in usual} or usual)
    apart = {one: name for one, name in copies.items() if one not in usual}
    apart |= _copies(origins, path, "extreme")
    lookups = {"values_in": joined_on | usual} if usual else {}
    lookups |= {f"{one.name}_in": anchor | {one: name} for one, name in apart.items()}
    for label, found in lookups.items():
        fields = list(found)
        arguments = {
            "columns": listed(fields),
            "field": list(map(as_argument, found.values())),
            "allow_null": True,
        }
        names = ", ".join(one.name for one in fields)
        statement = f"Each row's {names} are found together in {parent.name}"
        if len(fields) > 1:
            yield _against(profile, parent, fields, label, statement, "references", arguments)


def _total(
    profile: Profile, one: Field, origin: Origin, parent: Table, is_joined: bool
) -> Iterator[Guess]:
    column = in_sql(origin.column) if origin.column else "*"
    # Different values in each group add up only where no value is in two groups.
    if origin.how == "count distinct" and [folded(origin.column or "")] != [
        *map(folded, parent.key)
    ]:
        return
    ours, theirs = f"sum({in_sql(one.name)})", f"{origin.how.split()[0]}({column})"
    arguments: dict[str, Any] = {"measures": [ours], "to_measures": [theirs]}
    if origin.groups and is_joined:
        # A row that belongs to no group, such as a guest's order, finds nothing to be joined to.
        arguments["to_where"] = " and ".join(f"{in_sql(g)} is not null" for g in origin.groups)
    if one.column.kind == "float":
        arguments["within"] = 0.01
    statement = f"{ours} is {theirs} of {parent.name}"
    yield _against(profile, parent, [one], "totals_of", statement, "reconciles", arguments)


def _against(
    profile: Profile,
    parent: Table,
    fields: list[Field],
    label: str,
    statement: str,
    test: str,
    arguments: dict[str, Any],
) -> Guess:
    found = guess(
        profile, "reconciliation", fields, statement, test, {"to": parent.in_dbt, **arguments},
        seen="the model's SQL takes them from there", judges="true", is_finding=False,
    )  # fmt: skip
    name = snake_case(f"{label}_{parent.name}")
    return replace(found, law=replace(found.law, parent=parent.name, name=name))
