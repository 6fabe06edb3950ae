"""Copies a table from PostgreSQL to DuckDB."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from vouch.core.sql import identifier, literal
from vouch.engines import duckdb

if TYPE_CHECKING:
    from vouch.engines import postgres

_TYPES = """
    select attname, format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = $1::regclass and attnum > 0 and not attisdropped order by attnum
"""
_ON_BOTH = re.compile(
    r"boolean|smallint|integer|bigint|real|double precision|date|timestamp with(out)? time zone"
)
_DIGITS = """
    select
        coalesce(max(length(trunc(abs(n))::text)), 0),
        coalesce(max(scale(n)), 0),
        count(n) = count(scale(n)) as is_finite
    from (select {column} as n from {table}) as numbers
"""


def copy_to_duckdb(
    source: "postgres.Connection",
    table: tuple[str, str],
    target: duckdb.Connection,
    copy: tuple[str, str],
) -> None:
    """Tables are a schema and a name. A column of a type that DuckDB lacks becomes text."""
    name = identifier(*table)
    columns = ", ".join(
        f"{literal(column)}: {literal(_duckdb_type(source, name, column, data_type))}"
        for column, data_type in source.execute(_TYPES, [name]).fetchall()
    )
    with TemporaryDirectory() as folder:
        path, longest_line = Path(folder, "rows.csv"), 2**21
        export = f"copy (select * from {name}) to stdout (format csv, force_quote *, null 'null')"
        with path.open("wb") as file, source.cursor().copy(export) as lines:
            for line in lines:
                longest_line = max(longest_line, file.write(line) + 1)
        target.execute(f"create schema if not exists {identifier(copy[0])}")
        target.execute(f"""
            create or replace table {identifier(*copy)} as
            select * from read_csv(
                {literal(path)}, columns = {{{columns}}}, auto_detect = false, header = false,
                delim = ',', quote = '"', escape = '"', new_line = '\\n', nullstr = 'null',
                allow_quoted_nulls = false, max_line_size = {longest_line}, parallel = false
            )
        """)


def _duckdb_type(source: "postgres.Connection", table: str, column: str, data_type: str) -> str:
    if re.fullmatch(r"numeric(\(.*\))?", data_type):
        query = _DIGITS.format(column=identifier(column), table=table)
        ((whole, scale, is_finite),) = source.execute(query).fetchall()
        return f"decimal(38, {scale})" if is_finite and whole + scale <= 38 else "double"
    return data_type if _ON_BOTH.fullmatch(data_type) else "varchar"
