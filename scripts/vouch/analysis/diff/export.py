"""Writes all the differing rows to a file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.analysis.diff.comparison import Comparison
from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import connect
from vouch.engines.session import DuckDBSession

_FORMATS = {".csv": "format csv, header", ".parquet": "format parquet"}
# A spreadsheet runs a cell that starts so. A plain negative number is harmless.
_FORMULA = r"^\s*[-=+@]|^[\t\r]"
_NEGATIVE = r"-[0-9]+([.,][0-9]+)?"


def require_writable(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise Refusal(f"The name {path} must end in {' or '.join(_FORMATS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise Refusal(f"{path} cannot be written: it is a folder, or its folder does not exist.")


def write_rows(comparison: Comparison, path: Path) -> None:
    """While the comparison runs, with its keys."""
    session, rows = comparison.session, comparison.side_by_side()
    if isinstance(session, DuckDBSession):
        _write(session, f"({rows})", path)
        return
    from vouch.engines.postgres_session import PostgresSession
    from vouch.engines.transfer import copy_to_duckdb

    assert isinstance(session, PostgresSession)
    session.execute(f"create temporary table vouch_export as {rows}")
    with connect() as local:
        copy_to_duckdb(session.connection, ("pg_temp", "vouch_export"), local, ("main", "export"))
        session.execute("drop table vouch_export")
        _write(DuckDBSession(local), "main.export", path)


def _write(session: DuckDBSession, rows: str, path: Path) -> None:
    suffix = path.suffix.lower()
    columns = [
        _as_text(column.name)
        if column.kind == "text" and suffix == ".csv"
        else identifier(column.name)
        for column in session.columns(rows)
    ]
    with TemporaryDirectory(dir=path.parent, prefix=".vouch-") as folder:
        draft = Path(folder, f"rows{suffix}").resolve()
        query = f"select {', '.join(columns)} from {rows}"
        session.execute(f"copy ({query}) to {literal(draft)} ({_FORMATS[suffix]})")
        files.replace(draft, path)


def _as_text(column: str) -> str:
    """An apostrophe makes a spreadsheet show what follows it."""
    name = identifier(column)
    would_run = (
        f"regexp_matches({name}, '{_FORMULA}') and not regexp_full_match({name}, '{_NEGATIVE}')"
    )
    return f"case when {would_run} then '''' || {name} else {name} end as {name}"
