"""Realistic faults for a table, chosen by its columns' types and by what its checks declare."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from vouch.analysis.prove.relations import Probe, Relation
from vouch.core.columns import MONEY_NAME, Column, find_column
from vouch.core.proofs import Role
from vouch.core.sql import identifier, literal

Reach = Literal["one row", "recent rows", "every row"]

KEY = re.compile(r"(^|_)(id|key|sk)$", re.I)
_MOST_LABELS = 50
_DAMAGE = {
    "text": {
        "scientific_notation": "1.23457E+17",
        "garbled_text": "SÃ£o",
        "blank_text": "",
        # For the rules on numbers and times that a later model reads from text.
        "negative_text": "-1",
        "early_text": "1900-01-01",
        "late_text": "2199-12-31",
    },
    "json": {"emptied_json": "{}"},
}


@dataclass(frozen=True)
class Fault:
    name: str
    column: str | None
    role: Role | None
    sql: str
    """Changes the table, once it is given a `where` for the rows to hit."""
    suits: str = "true"
    """The rows that it would change."""
    reach: Reach = "one row"


class Faults:
    """Their SQL runs on both engines, and each value is made to fit its column's type."""

    def __init__(
        self, relation: Relation, columns: list[Column], probes: list[Probe], row_id: str
    ) -> None:
        self.table, self.columns, self.row_id = relation.sql, columns, row_id
        self.are_on_invented_rows = False
        grains = [
            [find_column(columns, name) for name in probe.check.columns]
            for probe in probes
            if probe.check.relation == relation.name and "uniqueness" in probe.check.covers
        ]
        named_keys = [column.name for column in columns if KEY.search(column.name)]
        self.grain = next(
            (
                [column.name for column in grain if column]
                for grain in grains
                if grain and all(grain)
            ),
            named_keys[:1],
        )
        self.roles = {column.name: self._role(column) for column in columns}
        # Bookkeeping columns and flags matter only to a check that names them.
        self.targets = [
            column
            for column in columns
            if not (column.name.startswith("_") or self.roles[column.name] == "flag")
            or any(p.names(relation, column.name) for p in probes if p.check.kind != "contract")
        ]

    def realistic(self) -> Iterator[Fault]:
        yield from self._of_the_table()
        for column in self.targets:
            yield from self._of_a_column(column)

    def sweeping(self) -> Iterator[Fault]:
        """The same faults on many rows, for checks with a filter, a threshold or a long memory."""
        ninefold = f"select kept.* from {self.table} as kept, generate_series(1, 9) as copies"
        yield Fault(
            "fan_out", None, None, f"insert into {self.table} {ninefold}", reach="every row"
        )
        for fault in self.realistic():
            if fault.reach == "one row":
                yield replace(fault, reach="every row")
                yield replace(fault, reach="recent rows")
        for column in self.targets:
            texts = [*_DAMAGE.get(column.kind, {}).items()]
            texts += [("other_category", label) for label in column.labels[:_MOST_LABELS]]
            values = [(name, literal(text)) for name, text in texts]
            if column.kind == "list":
                values.append(("emptied_list", f"{identifier(column.name)}[1:0]"))
            for name, value in values:
                damage = self._update(_assign(column, value))
                yield Fault(name, column.name, self.roles[column.name], damage, reach="every row")

    def statement(self, fault: Fault, seed: int) -> str:
        if fault.reach == "every row":
            return f"{fault.sql} where {fault.suits}"
        suited = f"from {self.table} where {fault.suits}"
        if fault.reach == "one row":
            chance = zlib.crc32(f"{seed} {fault.name}".encode())
            position = f"(select {chance} % greatest(count(*), 1) {suited})"
            chosen = f"order by {self.row_id} limit 1 offset {position}"
        else:
            times = [identifier(name) for name, role in self.roles.items() if role == "date"]
            quarter = f"(select cast(floor(count(*) / 4.0) as bigint) + 1 from {self.table})"
            latest = f"{times[0] if times else self.row_id} desc nulls last"
            chosen = f"order by {latest}, {self.row_id} limit {quarter}"
        return f"{fault.sql} where {self.row_id} in (select {self.row_id} {suited} {chosen})"

    def invented_rows(self) -> str:
        """Two rows for faults to work on in an empty table: flags off, and flags on."""

        def cell(column: Column, flag: str) -> str:
            if column.is_number or column.kind == "text":
                return "'1'" if (column.largest or 1) >= 1 else "0"
            return {"boolean": flag, "time": "'2000-01-01'"}.get(column.kind, "null")

        lines = (", ".join(cell(c, flag) for c in self.columns) for flag in ("false", "true"))
        return f"insert into {self.table} values ({'), ('.join(lines)})"

    def _role(self, column: Column) -> Role:
        if column.kind == "time":
            return "date"
        can_be_key = column.is_number or column.kind in ("text", "uuid")
        if can_be_key and (KEY.search(column.name) or column.name in self.grain):
            return "key"
        if column.is_number:
            has_cents = column.type.endswith(",2)")
            return "money" if has_cents or MONEY_NAME.search(column.name) else "number"
        return "flag" if column.kind == "boolean" else "text" if column.kind == "text" else "other"

    def _of_the_table(self) -> Iterator[Fault]:
        copy = f"insert into {self.table} select * from {self.table}"
        delete = f"delete from {self.table}"
        yield Fault("repeated_row", None, None, copy)
        yield Fault("fan_out", None, None, copy, reach="recent rows")
        yield Fault("dropped_rows", None, None, delete, reach="recent rows")
        yield Fault("emptied_table", None, None, delete, reach="every row")
        if 0 < len(self.grain) < len(self.columns):
            mixed = ", ".join(
                identifier("kept" if column.name in self.grain else "other", column.name)
                for column in self.columns
            )
            last_row = f"(select * from {self.table} order by {self.row_id} desc limit 1)"
            rows = f"select {mixed} from {self.table} as kept, {last_row} as other"
            yield Fault("repeated_key", None, None, f"insert into {self.table} {rows}")
        strangers = [self._stranger(c) for c in self.columns if c.name in self.grain]
        if strangers:
            yield Fault("swapped_row", None, None, self._update(", ".join(strangers)))

    def _of_a_column(self, column: Column) -> Iterator[Fault]:
        name, role = identifier(column.name), self.roles[column.name]
        present, nonzero = f"{name} is not null", f"{name} <> 0"
        changes = [("null", f"{name} = null", present)]
        if role == "key":
            changes += [("orphan", self._stranger(column), present)]
        elif role == "text":
            changes += [("unknown_category", self._stranger(column), "true")]
        elif role == "flag":
            changes += [("flipped", f"{name} = not {name}", present)]
        elif role in ("money", "number"):
            changes += [
                ("negative", f"{name} = -{name}", f"{name} > 0"),
                ("hundredfold", _assign_capped(column, "* 100"), nonzero),
            ]
        elif role == "date":
            changes += [
                ("stale", f"{name} = {name} - interval '3 years'", present),
                ("future", f"{name} = {name} + interval '80 years'", present),
            ]
            dates = [identifier(c.name) for c in self.targets if self.roles[c.name] == "date"]
            for later in dates[dates.index(name) + 1 :][:1]:
                changes += [
                    ("swapped_times", f"{name} = {later}, {later} = {name}", f"{name} <> {later}")
                ]
        for fault, assignment, suits in changes:
            yield Fault(fault, column.name, role, self._update(assignment), suits)

    def _stranger(self, column: Column) -> str:
        """An assignment of a value that the column has never held."""
        name, digest = identifier(column.name), f"md5('row ' || cast({self.row_id} as text))"
        if column.kind == "text":
            return _assign(column, f"'#Unknown ' || left({digest}, 8)")
        if column.kind == "uuid":
            return _assign(column, digest)
        if column.kind == "time":
            return f"{name} = {name} + interval '80 years'"
        return _assign_capped(column, f"+ (select max({name}) from {self.table}) + 1000")

    def _update(self, assignments: str) -> str:
        return f"update {self.table} set {assignments}"


def _assign(column: Column, value: str) -> str:
    """The cast cuts a text to the length that the column allows."""
    return f"{identifier(column.name)} = cast({value} as {column.type})"


def _assign_capped(column: Column, operation: str) -> str:
    """Arithmetic on a number, which stops at the limit of its type."""
    name = identifier(column.name)
    if column.largest is None:
        return f"{name} = {name} {operation}"
    wide = f"cast({name} as decimal(38, {max(0, -int(column.largest.as_tuple().exponent))}))"
    estimate, limit = f"cast({name} as double precision) {operation}", f"{column.largest:f}"
    capped = f"""case
        when {estimate} >= {limit} then {limit}
        when {estimate} <= -{limit} then -{limit}
        else {wide} {operation}
    end"""
    return _assign(column, capped)
