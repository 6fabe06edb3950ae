"""The columns that a plan is compiled for, and queries whose answers change with them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any
from unittest.mock import patch

from vouch.core.sql import literal
from vouch.engines import duckdb

_DIGEST = """
    select 'md5:' || md5(coalesce(string_agg(entry, ',' order by entry), ''))
    from (
        select concat_ws('.', database_name, schema_name, table_name, is_view, column_position,
            column_name, data_type) as entry
        from ({columns}) as all_columns
        where {condition}
    ) as entries
"""
_TABLES = "select database_name, schema_name, table_name from duckdb_tables()"
_DESCRIBED = """
    select 'md5:' || md5(string_agg(column_name || ' ' || column_type, ','))
    from (describe select * from {relation})
"""


@contextmanager
def asking_once(adapter: Any) -> Iterator[None]:
    """For each relation's columns. Use it only while nothing can write to the database."""
    real, known = adapter.execute_macro, {}

    def execute_macro(macro_name: str, *given: Any, **named: Any) -> Any:
        if macro_name != "get_columns_in_relation":
            return real(macro_name, *given, **named)
        if (question := repr((given, named))) not in known:
            known[question] = real(macro_name, *given, **named)
        return list(map(copy, known[question]))

    with patch.object(adapter, "execute_macro", execute_macro):
        yield


def catalogue_digest(engine: str, schemas: Iterable[str]) -> str:
    """A server is shared, so there only schemas whose names start with one of `schemas` count."""
    if engine == "duckdb":
        return _DIGEST.format(columns=duckdb.COLUMNS, condition="true")
    from vouch.engines import postgres

    starts = sorted({f"starts_with(lower(schema_name), {literal(s.lower())})" for s in schemas})
    return _DIGEST.format(columns=postgres.COLUMNS, condition=" or ".join(starts) or "false")


def file_digests(adapter: Any, relations: Iterable[Any]) -> list[str]:
    """DuckDB's catalogue does not follow the columns of a file, or of a view that reads one."""
    if adapter.type() != "duckdb":
        return []
    tables = {tuple(row) for row in adapter.execute(_TABLES, fetch=True)[1].rows}
    others = (
        relation
        for relation in relations
        if (relation.database, relation.schema, relation.identifier) not in tables
        or relation.get("external")
    )
    return sorted({_DESCRIBED.format(relation=relation) for relation in others})
