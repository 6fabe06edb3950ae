"""Shrinks a large scratch database while keeping related rows together."""

import re
from collections import Counter

from vouch.analysis.prove.relations import Relation
from vouch.analysis.prove.scratch import Scratch
from vouch.core.sql import identifier
from vouch.engines.duckdb import (
    DatabaseError,
)

LARGE = 20_000
SAMPLED = 2_000
_KEY = re.compile(r"(^|_)(id|key|sk)$", re.I)


def shrink(scratch: Scratch, build_order: list[Relation]) -> bool:
    """Sample the large inputs, and rebuild the models from them. False if nothing is large."""
    built = [relation for relation in build_order if scratch.columns(relation)]
    sizes = {
        r: int(str(scratch.value(f"select count(*) from {r.sql}"))) for r in built if not r.query
    }
    large = {relation: size for relation, size in sizes.items() if size > LARGE}
    if not large:
        return False

    keys = {relation: _keys(scratch, relation) for relation in large}
    # Tables that share the most common key keep the same values of it.
    shared = Counter(key for found in keys.values() for key in found).most_common(1)
    driver = shared[0][0] if shared else None
    sampled = [relation for relation in large if driver in keys[relation]]
    step = max((large[relation] for relation in sampled), default=0) // SAMPLED
    for relation in sampled:
        column = keys[relation][str(driver)]
        scratch.replace(
            relation.sql, f"from {relation.sql} where hash({column}::varchar) % {step} = 0"
        )
    for relation in [relation for relation in large if relation not in sampled]:
        named = [
            f"{column}::varchar in (select {keys[other][key]}::varchar from {other.sql})"
            for key, column in keys[relation].items()
            for other in sampled
            if key in keys[other]
        ]
        any_rows = f"hash(vouch_row) % {large[relation] // SAMPLED} = 0"
        scratch.replace(
            relation.sql, f"from {relation.sql} as vouch_row where {' or '.join(named) or any_rows}"
        )
        sampled.append(relation)

    changed = set(large)
    for relation in built:
        if relation.query and changed.intersection(relation.inputs):
            changed.add(relation)
            if not relation.is_view:
                _rebuild(scratch, relation)
    return True


def _rebuild(scratch: Scratch, relation: Relation) -> None:
    try:
        scratch.replace(relation.sql, relation.query)
    except DatabaseError:
        # It stays whole. A check that this upsets is then tried on the full data.
        return


def _keys(scratch: Scratch, relation: Relation) -> dict[str, str]:
    """Its key columns, by the names that other tables would use: `id` of orders is order_id."""
    entity = re.split(r"[._]", relation.name)[-1].lower().removesuffix("s")
    return {
        f"{entity}_id" if column.name.lower() == "id" else column.name.lower(): identifier(
            column.name
        )
        for column in scratch.columns(relation)
        if _KEY.search(column.name) and not column.name.startswith("_")
    }
