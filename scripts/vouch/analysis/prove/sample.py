"""Shrinks a large scratch database while keeping related rows together."""

import re
from collections import Counter

from vouch.analysis.prove.faults import KEY
from vouch.analysis.prove.relations import Relation
from vouch.analysis.prove.scratch import Scratch
from vouch.analysis.prove.scratch.base import by_values
from vouch.core.sql import identifier
from vouch.engines.session import SqlError

LARGE = 20_000
SAMPLED = 2_000


def shrink(scratch: Scratch, build_order: list[Relation]) -> set[Relation]:
    """Sample the large inputs, and rebuild the models from them. Gives all that this changed."""
    built = [relation for relation in build_order if scratch.built_columns(relation)]
    sizes = {r: scratch.value(f"select count(*) from {r.sql}") for r in built if not r.query}
    large = {relation: size for relation, size in sizes.items() if size > LARGE}
    if not large:
        return set()

    keys = {relation: _keys(scratch, relation) for relation in large}
    # Tables that share the most common key keep the same values of it.
    shared = Counter(key for found in keys.values() for key in found).most_common(1)
    driver = shared[0][0] if shared else None
    sampled = [relation for relation in large if driver in keys[relation]]
    for relation in sampled:
        is_kept = _is_among(keys[relation][str(driver)], max(large[other] for other in sampled))
        scratch.replace(relation.sql, f"select * from {relation.sql} where {is_kept}")
    for relation in [relation for relation in large if relation not in sampled]:
        named = [
            f"cast({column} as text) in (select cast({keys[other][key]} as text) from {other.sql})"
            for key, column in keys[relation].items()
            for other in sampled
            if key in keys[other]
        ]
        related = f"select * from {relation.sql} where {' or '.join(named)}"
        scratch.replace(
            relation.sql, related if named else _any_rows(scratch, relation, large[relation])
        )
        sampled.append(relation)

    changed = set(large)
    for relation in built:
        if relation.query and changed.intersection(relation.inputs):
            changed.add(relation)
            if not relation.is_view:
                _rebuild(scratch, relation)
    return changed


def _is_among(value: str, size: int) -> str:
    """True for about SAMPLED of `size` values, and for the same ones on every engine."""
    return f"md5(cast({value} as text)) collate \"C\" < '{2**32 * SAMPLED // size:08x}'"


def _any_rows(scratch: Scratch, relation: Relation, size: int) -> str:
    columns = scratch.columns(relation.sql)
    return f"""
        select {", ".join(identifier(column.name) for column in columns)}
        from (
            select *, row_number() over ({by_values(columns)}) as vouch_position from {relation.sql}
        ) as numbered
        where {_is_among("vouch_position", size)}
    """


def _rebuild(scratch: Scratch, relation: Relation) -> None:
    try:
        scratch.replace(relation.sql, relation.query)
    except SqlError:
        # It stays whole. A check that this upsets is then tried on the full data.
        return


def _keys(scratch: Scratch, relation: Relation) -> dict[str, str]:
    """Its key columns, by the names that other tables would use: `id` of orders is order_id."""
    entity = re.split(r"[._]", relation.name)[-1].lower().removesuffix("s")
    return {
        f"{entity}_id" if column.name.lower() == "id" else column.name.lower(): identifier(
            column.name
        )
        for column in scratch.columns(relation.sql)
        if KEY.search(column.name) and not column.name.startswith("_")
    }
