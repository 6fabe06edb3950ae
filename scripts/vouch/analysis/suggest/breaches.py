"""The SQL that finds what breaks a law."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from vouch.core.sql import identifier
from vouch.core.suggestions import Law, Table
from vouch.dbt_bridge.macros import Macros


class Breaches:
    """A row's verdict comes from the package's own macro, so it is the one that the test gives."""

    def __init__(self, engine: str, tables: Mapping[str, Table], clock: datetime) -> None:
        self.tables = tables
        now = f"cast('{clock.astimezone(UTC):%F %T}' as timestamp)"
        self.macros = Macros({}, engine, now=lambda: now, _types_of=self._types_of)
        self._types: dict[str, dict[str, str]] = {}

    def condition(self, law: Law) -> str | None:
        """True for a row that breaks it. None for a law that no row can break by itself."""
        if not law.is_row_rule or law.test in ("unique_key", "in_sequence", "references"):
            return None
        return str(self._rule(law)["fails"])

    def query(self, law: Law, selected: str = "*") -> str:
        """Gives no row while the law holds. For a rule about rows, it gives those that break it."""
        rows = f"{self.tables[law.table].sql} as studied"
        if law.test == "unique_key":
            key = ", ".join(map(identifier, law.columns))
            nulls = " or ".join(f"{identifier(column)} is null" for column in law.columns)
            repeated = f"select {key} from {rows} group by {key} having count(*) > 1"
            return (
                f"select {selected} from {rows} where {nulls} union all "
                f"select {selected} from {rows} where ({key}) in ({repeated})"
            )
        if law.test == "row_count":
            return f"select 1 where not exists (select 1 from {rows})"
        if law.test in ("same_rows", "reconciles"):
            compare = _unequal_rows if law.test == "same_rows" else _unequal_totals
            return compare(law, rows, f"{self.tables[law.parent or ''].sql} as parent")
        rule = self._rule(law)
        if rule["windows"]:
            windows = ", ".join(f"{sql} as {name}" for name, sql in rule["windows"].items())
            rows = f"(select *, {windows} from {rows}) as studied"
        return f"select {selected} from {rows} where {rule['fails']}"

    def _rule(self, law: Law) -> Mapping[str, Any]:
        arguments = dict(law.arguments)
        first = [arguments.pop("column_name")] if "column_name" in arguments else []
        if law.parent:
            arguments["to"] = self.tables[law.parent].sql
        types = self._types_of(self.tables[law.table].sql)
        rule = getattr(self.macros, law.test)(*first, **arguments, vouch_types=types)
        return dict(rule["sql"])

    def _types_of(self, sql: str) -> dict[str, str]:
        if sql not in self._types:
            table = next(table for table in self.tables.values() if table.sql == sql)
            self._types[sql] = {
                identifier(column.name): self.macros._family(column.type.lower())
                for column in table.columns
            }
        return dict(self._types[sql])


def _unequal_rows(law: Law, rows: str, parent: str) -> str:
    given = law.arguments["columns"]
    originals = given.values() if isinstance(given, dict) else given
    ours = f"select {', '.join(map(identifier, law.columns))} from {rows}"
    quoted = [name if name.startswith('"') else identifier(name) for name in originals]
    theirs = f"select {', '.join(quoted)} from {parent}"
    return f"({ours} except all {theirs}) union all ({theirs} except all {ours})"


def _unequal_totals(law: Law, rows: str, parent: str) -> str:
    (ours,), (theirs,) = law.arguments["measures"], law.arguments["to_measures"]
    return f"""
        select ours, theirs
        from (select {ours} as ours from {rows}) as here
        cross join (
            select {theirs} as theirs from {parent} where {law.arguments.get("to_where", "true")}
        ) as there
        where (abs(ours - theirs) <= {law.arguments.get("within", 0)}) is not true
    """
