"""For a fault that no check caught, a test that would have."""

import math
from collections.abc import Iterator
from contextlib import suppress

import yaml

from vouch.analysis.prove.faults import Fault, Faults
from vouch.analysis.prove.relations import Lineage, Relation
from vouch.analysis.prove.scratch import Scratch
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import (
    DatabaseError,
)

MOST_CATEGORIES = 20
Candidate = tuple[str, dict[str, object], str]
"""A test's name, its arguments, and an aggregate over the table that is true while it passes."""


def suggest_test(
    scratch: Scratch, lineage: Lineage, relation: Relation, faults: Faults, fault: Fault, seed: int
) -> str | None:
    """The first candidate that passes on the data as it is, and fails with the fault, as YAML."""

    def passes(condition: str) -> bool:
        return bool(scratch.value(f"select coalesce({condition}, true) from {relation.sql}"))

    for name, arguments, condition in _candidates(scratch, lineage, relation, faults, fault):
        with suppress(DatabaseError), scratch.undone():
            if (
                passes(condition)
                and scratch.value(faults.statement(fault, seed))
                and not passes(condition)
            ):
                test = {f"vouch.{name}": {"arguments": arguments}}
                return (
                    "- "
                    + yaml.safe_dump(
                        test, default_flow_style=True, sort_keys=False, width=10_000
                    ).strip()
                )
    return None


def _candidates(
    scratch: Scratch, lineage: Lineage, relation: Relation, faults: Faults, fault: Fault
) -> Iterator[Candidate]:
    """General rules first, then comparisons with an input, then bounds taken from today's data."""
    columns = [fault.column] if fault.column else faults.grain
    listed = ", ".join(map(identifier, columns))
    if fault.column:
        yield from _general(scratch, lineage, relation, faults, fault.column)
    elif columns:
        yield "unique_key", {"columns": columns}, f"count(distinct ({listed})) = count(*)"

    for source in relation.inputs:
        yield (
            "reconciles",
            {"to": _reference(source)},
            f"count(*) = (select count(*) from {source.sql})",
        )
        if columns:
            # Qualified, so that a column which the input lacks is an error.
            theirs = ", ".join(identifier("input", column) for column in columns)
            yield (
                "same_rows",
                {"to": _reference(source), "columns": columns},
                f"coalesce(sum(hash({listed})), 0) = "
                f"(select sum(hash({theirs})) from {source.sql} as input)",
            )

    if fault.column:
        yield from _bounds(scratch, relation, fault.column, faults.roles[fault.column])
    else:
        count = scratch.value(f"select count(*) from {relation.sql}")
        yield "row_count", {"min": count, "max": count}, f"count(*) = {count}"


def _bounds(scratch: Scratch, relation: Relation, column: str, role: str) -> Iterator[Candidate]:
    name, on = identifier(column), {"column_name": column}
    nulls = f"avg(({name} is null)::int)"
    share = math.ceil(float(str(scratch.value(f"select {nulls} from {relation.sql}"))) * 1e6) / 1e6
    yield "metric", on | {"measure": "null_share", "max": share}, f"{nulls} <= {share}"
    if role == "date":
        first = str(scratch.value(f"select min({name})::date from {relation.sql}"))
        yield "in_range", on | {"allow_null": True, "min": first}, f"min({name}) >= '{first}'"
    elif role in ("money", "number"):
        most = 2 * math.ceil(
            float(str(scratch.value(f"select coalesce(max({name}), 0) from {relation.sql}")))
        )
        yield "in_range", on | {"allow_null": True, "max": most}, f"max({name}) <= {most}"


def _general(
    scratch: Scratch, lineage: Lineage, relation: Relation, faults: Faults, column: str
) -> Iterator[Candidate]:
    name, role = identifier(column), faults.roles[column]
    on: dict[str, object] = {"column_name": column}
    if_present = on | {"allow_null": True}
    yield "required", on, f"count({name}) = count(*)"
    if role in ("money", "number"):
        yield "in_range", if_present | {"min": 0}, f"min({name}) >= 0"
    elif role == "date":
        yield "not_future", if_present, f"max({name}) <= now()"
        for other in [
            other for other, found in faults.roles.items() if found == "date" and other != column
        ]:
            yield (
                "compares",
                if_present | {"operator": "<=", "to": other},
                f"bool_and({name} <= {identifier(other)})",
            )
    elif role == "key":
        for parent in lineage.relations:
            has_it = parent is not relation and column in [c.name for c in scratch.columns(parent)]
            if has_it and scratch.value(
                f"select count(distinct {name}) = count(*) from {parent.sql}"
            ):
                known = f"{name} in (select {name} from {parent.sql} where {name} is not null)"
                yield (
                    "references",
                    if_present | {"to": _reference(parent), "field": column},
                    f"bool_and({known})",
                )
    elif role == "text":
        rows = int(str(scratch.value(f"select count(*) from {relation.sql}")))
        found = scratch.rows(f"select distinct {name} as value from {relation.sql} order by 1")
        values = [row["value"] for row in found if row["value"] is not None]
        if 0 < len(values) <= min(MOST_CATEGORIES, rows // 10 + 2):
            listed = ", ".join(map(literal, values))
            yield "in_set", if_present | {"values": values}, f"bool_and({name} in ({listed}))"


def _reference(relation: Relation) -> str:
    node = relation.nodes[0]
    if node["resource_type"] == "source":
        return f"source('{node['source_name']}', '{node['name']}')"
    return f"ref('{node['name']}')"
