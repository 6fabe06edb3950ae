"""What a project's YAML says of its marts, as comments in the database."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from vouch.core.sql import Row, identifier, literal
from vouch.engines.duckdb import Connection, connect, rows

_RELATIONS = """
    with relations as (
        select database_name, schema_name, table_name, comment, false as is_view
        from duckdb_tables()
        union all
        select database_name, schema_name, view_name, comment, true from duckdb_views()
    )
    select schema_name, table_name, is_view, relations.comment,
        map_from_entries(list((column_name, columns.comment)) filter (columns.comment <> ''))
    from relations
    join duckdb_columns() as columns using (database_name, schema_name, table_name)
    where database_name = coalesce(?, current_database())
    group by all
"""


@dataclass(frozen=True)
class Description:
    text: str
    columns: Mapping[str, str]

    def of(self, column: str) -> str:
        folded = {name.lower(): text for name, text in self.columns.items()}
        return self.columns.get(column) or folded.get(column.lower(), "")


def recorded(models: Iterable[Row]) -> dict[str, Description]:
    """From the rows of quality.models, by table name. An earlier vouch recorded none."""
    return {
        model["table_name"]: Description(**json.loads(model["descriptions"]))
        for model in models
        if model.get("descriptions")
    }


def describe_marts(work: Path) -> None:
    """Comment on the marts of a build, so that every copy of them is described."""
    with connect(work) as connection:
        built = {(s, t): is_view for s, t, is_view, *_ in _relations(connection, None)}
        connection.execute("begin")
        for model in rows(connection, "from quality.models"):
            place = model["schema_name"], model["table_name"]
            for description in recorded([model] if place in built else []).values():
                describe(connection, identifier(*place), description, is_view=built[place])
        connection.execute("commit")


def comments(connection: Connection, database: str | None = None) -> dict[str, Description]:
    """Those of each table and view that has any, by `schema.table`."""
    return {
        f"{schema}.{table}": Description(text or "", columns or {})
        for schema, table, _, text, columns in _relations(connection, database)
        if text or columns
    }


def describe(
    connection: Connection, relation: str, description: Description, *, is_view: bool = False
) -> None:
    """A described column that the relation lacks is passed over."""
    statements = []
    if description.text:
        kind = "view" if is_view else "table"
        statements.append(f"comment on {kind} {relation} is {literal(description.text)}")
    for name, *_ in connection.execute(f"from {relation} limit 0").description:
        if text := description.of(name):
            statements.append(f"comment on column {relation}.{identifier(name)} is {literal(text)}")
    connection.execute("; ".join(statements))


def _relations(
    connection: Connection, database: str | None
) -> list[tuple[str, str, bool, str | None, dict[str, str] | None]]:
    return connection.execute(_RELATIONS, [database]).fetchall()
