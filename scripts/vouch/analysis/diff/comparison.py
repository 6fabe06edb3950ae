"""The rows in which two sides differ, kept in a temporary table for as long as they are needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from vouch.analysis.diff.narrowing import REPEATED, UNSETTLED, narrow
from vouch.analysis.diff.sides import Pair, Side, pair_columns
from vouch.core.columns import find_column, folded
from vouch.core.diff import RESTRICTED, Change, Declared, Tolerance
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.dbt_bridge.macros import Macros
from vouch.engines.session import Session, SqlError

DIFFERING = "vouch_differing"
"""Has `change` and `row_key`, and old_n and new_n for the nth of `Comparison.kept`."""


class Comparison:
    def __init__(
        self,
        session: Session,
        old: Side,
        new: Side,
        declared: Declared,
        tolerance: Tolerance | None = None,
    ) -> None:
        self.session, self.old, self.new = session, old, new
        self.declared, self.tolerance = declared, tolerance
        self.macros = _macros(session.engine)
        self.pairs, self.column_changes = pair_columns(old, new, session.engine)
        key = list(dict.fromkeys(map(self.find, declared.key)))
        self.key = [pair for pair in key if pair] if all(key) else []
        ignored = [*map(self.find, declared.ignored)]
        ignored += [pair for pair in self.pairs if declared.is_model and pair.name.startswith("_")]
        others = [pair for pair in self.pairs if pair not in self.key]
        self.ignored = [pair for pair in others if pair in ignored]
        self.values = [pair for pair in others if pair not in ignored]
        self.kept = self.values + self.key
        self.repeated_keys = 0, 0
        if tolerance and not self.key:
            raise Refusal("A tolerance needs a key, by which to pair the rows. Give --key.")

    def find(self, name: str) -> Pair | None:
        column = find_column([pair.new for pair in self.pairs], name)
        return next((pair for pair in self.pairs if pair.new is column), None)

    def is_restricted(self, pair: Pair) -> bool:
        return folded(pair.name) in map(folded, self.declared.restricted)

    @contextmanager
    def run(self) -> Iterator[None]:
        """Meanwhile DIFFERING exists."""
        try:
            self._compare()
            yield
        finally:
            for table in (DIFFERING, UNSETTLED, REPEATED):
                with suppress(SqlError):
                    self.session.execute(f"drop table if exists {self.session.temporary}.{table}")

    def _compare(self) -> None:
        old, new = (self.selected(side, self.key, self.values) for side in (self.old, self.new))
        key = [f"k{n}" for n, _ in enumerate(self.key, 1)]
        values = [f"v{n}" for n, _ in enumerate(self.values, 1)]
        if key:
            narrowed = narrow(self.session, old, new, key, values)
            old, new, self.repeated_keys = narrowed.old, narrowed.new, narrowed.repeated_keys
        # The key is among the values too, or it would come back only as one text.
        compared = self.macros._compare(f"({old}) as was", f"({new}) as now", key, values + key)
        is_beyond = " or ".join(map(self.differs, self.values)) if self.tolerance else "true"
        self.session.execute(f"""
            create temporary table {DIFFERING} as
            select * from ({compared}) as compared
            where change <> 'changed' or {is_beyond or "false"}
        """)

    def selected(self, side: Side, key: Sequence[Pair], values: Sequence[Pair]) -> str:
        """A side's rows, with the columns k1, k2 and so on, and v1, v2 and so on."""
        columns = [
            f"{pair.old_sql if side is self.old else pair.new_sql} as {prefix}{n}"
            for prefix, pairs in (("k", key), ("v", values))
            for n, pair in enumerate(pairs, 1)
        ]
        return f"select {', '.join(columns) or '1 as nothing'} from {side.relation}"

    def cells(self, pair: Pair) -> tuple[str, str]:
        """Its two columns in DIFFERING."""
        n = self.kept.index(pair) + 1
        return f"old_{n}", f"new_{n}"

    def differs(self, pair: Pair) -> str:
        """A condition on a changed row."""
        old, new = self.cells(pair)
        differs = f"{old} is distinct from {new}"
        if self.tolerance and pair.is_number:
            differs += f" and {_within(pair, old, new, self.tolerance)} is not true"
        return f"({differs})"

    def rows_that_were(self, change: Change, in_columns: Sequence[Pair] = ()) -> str:
        """A query of them under their own columns' names, as they last were."""
        columns = (
            f"{self.cells(pair)[change != 'removed']} as {identifier(pair.name)}"
            for pair in self.pairs
            if pair in self.kept
        )
        touched = " or ".join(map(self.differs, in_columns)) or "true"
        rows = f"{DIFFERING} where change = '{change}' and ({touched})"
        return f"select {', '.join(columns)} from {rows}"

    def side_by_side(self) -> str:
        """A query of all the differing rows, old beside new."""
        columns = ["change"]
        for pair in self.key + self.values:
            old, new = [literal(RESTRICTED)] * 2 if self.is_restricted(pair) else self.cells(pair)
            if pair in self.key:
                columns.append(f"coalesce({new}, {old}) as {identifier(f'key_{pair.name}')}")
            else:
                columns.append(f"{old} as {identifier(f'old_{pair.name}')}")
                columns.append(f"{new} as {identifier(f'new_{pair.name}')}")
        order = ", ".join(str(n + 1) for n in range(len(self.key) + 1))
        return f"select {', '.join(columns)} from {DIFFERING} order by {order}"


@cache
def _macros(engine: str) -> Macros:
    return Macros(engine=engine)


def _within(pair: Pair, old: str, new: str, tolerance: Tolerance) -> str:
    """NaN and infinity are within no tolerance of anything."""
    is_exact = "float" not in (pair.old.kind, pair.new.kind)
    if not is_exact or pair.old.kind == pair.new.kind == "integer":
        wide = "decimal(38, 0)" if is_exact else "double precision"
        old, new = f"cast({old} as {wide})", f"cast({new} as {wide})"
    limit = f"{tolerance.limit:f} * abs({old})" if tolerance.is_share else f"{tolerance.limit:f}"
    # As floats, 1.01 and 1.00 are a little more than 0.01 apart.
    rounding = "" if is_exact else f" + 1e-15 * abs({old})"
    gap = f"abs({new} - {old})"
    return f"({gap} <= {limit}{rounding} and cast({gap} as double precision) < 'Infinity')"
