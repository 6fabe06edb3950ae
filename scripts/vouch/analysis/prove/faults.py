"""Realistic faults for a table, chosen by its columns' types and by what its checks declare."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from vouch.analysis.prove.relations import Probe, Relation
from vouch.analysis.prove.scratch import Column
from vouch.core.proofs import Role
from vouch.core.sql import identifier

Reach = Literal["one row", "recent rows", "every row"]

_KEY = re.compile(r"(^|_)(id|key|sk)$", re.I)
_MONEY = re.compile(r"amount|price|cost|total|value|paid|profit", re.I)
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?$|DECIMAL|DOUBLE$|FLOAT$")


@dataclass(frozen=True)
class Fault:
    name: str
    column: str | None
    role: Role | None
    sql: str
    """Changes the table. `{rows}` stands for a query of the row ids to hit."""
    suits: str = "true"
    """The rows that it would change."""
    reach: Reach = "one row"


class Faults:
    def __init__(self, relation: Relation, columns: list[Column], probes: list[Probe]) -> None:
        self.table, self.columns = relation.sql, columns
        own = [probe.check for probe in probes if probe.check.relation == relation.name]
        names = {column.name.lower(): column.name for column in columns}
        grains = [
            [names.get(n.strip('"').lower()) for n in c.columns]
            for c in own
            if "uniqueness" in c.covers
        ]
        named_keys = [column.name for column in columns if _KEY.search(column.name)]
        self.grain = next(([str(n) for n in g] for g in grains if g and all(g)), named_keys[:1])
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
        yield Fault(
            "fan_out",
            None,
            None,
            f"insert into {self.table} select t.* from {self.table} as t, range(9)",
            reach="every row",
        )
        for fault in self.realistic():
            if fault.reach == "one row":
                for reach in ("every row", "recent rows"):
                    yield Fault(fault.name, fault.column, fault.role, fault.sql, fault.suits, reach)
        for column in (c.name for c in self.targets if c.type == "VARCHAR"):
            for name, text in (("scientific_notation", "1.23457E+17"), ("garbled_text", "SÃ£o")):
                damage = self._update(f"{identifier(column)} = '{text}'")
                yield Fault(name, column, self.roles[column], damage, reach="every row")

    def statement(self, fault: Fault, seed: int) -> str:
        times = [identifier(name) for name, role in self.roles.items() if role == "date"]
        latest = f"order by {times[0] if times else 'rowid'} desc nulls last, rowid"
        chosen = {
            "one row": f"order by hash(rowid, {seed}, '{fault.name}') limit 1",
            "recent rows": f"{latest} limit (select count(*) // 4 + 1 from {self.table})",
            "every row": "",
        }[fault.reach]
        hit = f"select rowid from {self.table} where {fault.suits} {chosen}"
        return fault.sql.replace("{rows}", hit)

    def invented_rows(self) -> str:
        """Two rows for faults to work on in an empty table: flags off, and flags on."""
        lines = []
        for flag in ("false", "true"):
            plain = {"flag": flag, "date": "'2000-01-01'", "other": "null"}
            cells = (
                f"try_cast({plain.get(self.roles[c.name], 1)} as {c.type})" for c in self.columns
            )
            lines.append(f"({', '.join(cells)})")
        return f"insert into {self.table} values {', '.join(lines)}"

    def _role(self, column: Column) -> Role:
        if column.type.startswith(("DATE", "TIMESTAMP")):
            return "date"
        is_number = bool(_NUMBER.match(column.type)) and not column.type.endswith("]")
        if (is_number or column.type in ("VARCHAR", "UUID")) and (
            _KEY.search(column.name) or column.name in self.grain
        ):
            return "key"
        if is_number:
            has_cents = column.type.endswith(",2)")
            return "money" if has_cents or _MONEY.search(column.name) else "number"
        return (
            "flag" if column.type == "BOOLEAN" else "text" if column.type == "VARCHAR" else "other"
        )

    def _of_the_table(self) -> Iterator[Fault]:
        copy = f"insert into {self.table} from {self.table} where rowid in ({{rows}})"
        delete = f"delete from {self.table} where rowid in ({{rows}})"
        yield Fault("repeated_row", None, None, copy)
        yield Fault("fan_out", None, None, copy, reach="recent rows")
        yield Fault("dropped_rows", None, None, delete, reach="recent rows")
        yield Fault("emptied_table", None, None, delete, reach="every row")
        others = [identifier(c.name) for c in self.columns if c.name not in self.grain]
        if self.grain and others:
            borrowed = ", ".join(f"other.{name} as {name}" for name in others)
            last_row = f"(from {self.table} order by rowid desc limit 1)"
            mixed = f"select kept.* replace ({borrowed}) from {self.table} kept, {last_row} other"
            insert = f"insert into {self.table} {mixed} where kept.rowid in ({{rows}})"
            yield Fault("repeated_key", None, None, insert)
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
                ("hundredfold", f"{name} = {name} * 100", nonzero),
            ]
        elif role == "date":
            changes += [
                ("stale", f"{name} = {name} - interval 3 years", present),
                ("future", f"{name} = {name} + interval 80 years", present),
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
        name = identifier(column.name)
        if column.type == "VARCHAR":
            return f"{name} = 'Unknown #' || rowid"
        if column.type == "UUID":
            return f"{name} = md5(rowid::varchar)::uuid"
        step = (
            "interval 80 years"
            if self.roles[column.name] == "date"
            else f"(select max({name}) from {self.table}) + 1000"
        )
        return f"{name} = {name} + {step}"

    def _update(self, assignments: str) -> str:
        return f"update {self.table} set {assignments} where rowid in ({{rows}})"
