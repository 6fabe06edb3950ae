"""Queries whose answers change with the columns that a plan was compiled for."""

from collections.abc import Iterable
from typing import Any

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
