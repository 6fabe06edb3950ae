"""Spares the comparison the rows that it would find equal, which are nearly all of them.

The comparison groups both sides by every column. A join on the key needs half of that memory, and
is exact for a key that each side has once. All other rows go on to the comparison.
"""

from dataclasses import dataclass

from vouch.engines.session import Session

REPEATED, UNSETTLED = "vouch_repeated", "vouch_unsettled"
"""Temporary tables."""


@dataclass(frozen=True)
class Narrowed:
    old: str
    new: str
    """Queries of the rows that are left."""
    repeated_keys: tuple[int, int]
    """How many old and new rows share their key with another. A key with a NULL does not count."""


def narrow(session: Session, old: str, new: str, key: list[str], values: list[str]) -> Narrowed:
    """`old` and `new` are queries with the columns `key` and `values`."""
    listed = ", ".join(key)
    repeats = " union all ".join(
        _repeats(side, _may_repeat(rows, key) if session.engine == "duckdb" else rows, key)
        for side, rows in (("old", old), ("new", new))
    )
    session.execute(f"create temporary table {REPEATED} as {repeats}")
    counts = dict(session.execute(f"select side, sum(copies) from {REPEATED} group by 1").tuples)

    same_key = " and ".join(f"repeated.{name} = keyed.{name}" for name in key)
    repeats = (
        f"exists (select 1 from {REPEATED} as repeated where {same_key})" if counts else "false"
    )
    columns = key + values
    both = (f"{side}_rows.{name} as {side}_{name}" for side in ("old", "new") for name in columns)
    differs = (f"old_rows.{name} is distinct from new_rows.{name}" for name in values)
    session.execute(f"""
        create temporary table {UNSETTLED} as
        select is_old, is_new, {", ".join(both)}
        from (select *, true as is_old from ({old}) as keyed where not {repeats}) as old_rows
        full join (select *, true as is_new from ({new}) as keyed where not {repeats}) as new_rows
            using ({listed})
        where {" or ".join(["is_old is null", "is_new is null", *differs])}
    """)

    def left_of(side: str, rows: str) -> str:
        own = ", ".join(f"{side}_{name} as {name}" for name in columns)
        return f"""
            select {own} from {UNSETTLED} where is_{side}
            union all
            select {", ".join(columns)} from ({rows}) as keyed where {repeats}
        """

    repeated_keys = int(counts.get("old", 0)), int(counts.get("new", 0))
    return Narrowed(left_of("old", old), left_of("new", new), repeated_keys)


def _may_repeat(rows: str, key: list[str]) -> str:
    """The rows whose key has the hash of another's. Hashes sort four times as fast as long ids."""
    hashed = f"hash({', '.join(key)})"
    repeats = _repeats("any", f"select {hashed} as key_hash from ({rows})", ["key_hash"])
    return f"select * from ({rows}) where {hashed} in (select key_hash from ({repeats}))"


def _repeats(side: str, rows: str, key: list[str]) -> str:
    """Sorting the keys takes half as long as grouping them."""
    listed = ", ".join(key)
    is_repeat = " and ".join(f"{name} = lag({name}) over by_key" for name in key)
    return f"""
        select '{side}' as side, {listed}, count(*) + 1 as copies
        from (
            select {listed}, {is_repeat} as is_repeat
            from ({rows}) as keyed
            window by_key as (order by {listed})
        ) as sorted
        where is_repeat
        group by {listed}
    """
