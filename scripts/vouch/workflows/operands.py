"""Finds what OLD and NEW name: files, or relations in a database or in a project."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from vouch.analysis.diff.declared import declared_by, restricted_by
from vouch.analysis.diff.inference import inferred_side
from vouch.analysis.diff.sides import Side
from vouch.core.diff import Declared
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.sql import identifier, literal
from vouch.engines.session import DuckDBSession, Session, SqlError
from vouch.loading.readers.settings import Settings
from vouch.loading.single_file import is_data_file, load_file
from vouch.workflows.locate import locate
from vouch.workflows.work_area import OpenWork, local_session, open_work

_PART = r'(?:"(?:[^"]|"")+"|[^\W\d][\w$]*)'
_RELATION = re.compile(rf"{_PART}(?:\.{_PART}){{0,2}}")
_IN_A_FILE = re.compile(r"(.+\.(?:duckdb|db|ddb)):(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    database: str | None = None
    """A DuckDB file or the URL of a PostgreSQL database, in place of a project."""
    encoding: str = "utf-8"
    separator: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Operands:
    session: Session
    name: str
    old: Side
    new: Side
    declared: Declared


@contextmanager
def open_operands(location: Location, old: str, new: str, reading: Reading) -> Iterator[Operands]:
    """Two relations are compared where they are. With a file, the comparison runs here."""
    # A project's session has the project as its working folder.
    start = Path.cwd()
    try:
        with ExitStack() as opened:
            work, names = None, [name for name in (old, new) if not _is_local(name)]
            if names and reading.database:
                session: Session = opened.enter_context(_database(reading.database))
            elif names:
                work = opened.enter_context(_project_of(names[0], location))
                session = work.session
            else:
                session = opened.enter_context(local_session())
            found = {name: _find(session, work, name) for name in names}
            relations = {name: relation for name, (relation, _) in found.items()}
            if len(names) == 1 and not isinstance(session, DuckDBSession):
                server, session = session, opened.enter_context(local_session())
                relations[names[0]] = _fetched(server, relations[names[0]], session)
            was, now = [
                Side.of(session, relations[name])
                if name in relations
                else _local(session, start, name, role, reading)
                for name, role in ((old, "vouch_old"), (new, "vouch_new"))
            ]
            declared = _merged([declared for _, declared in found.values()])
            yield Operands(session, new if new in names else Path(new).name, was, now, declared)
    except SqlError as error:
        raise Refusal(f"The comparison failed: {error}") from None


def _is_local(name: str) -> bool:
    """A file, or a relation in one."""
    is_path = is_data_file(name) or Path(name).is_file() or not _RELATION.fullmatch(name)
    return is_path or bool(_IN_A_FILE.fullmatch(name))


def _local(session: Session, start: Path, name: str, role: str, reading: Reading) -> Side:
    assert isinstance(session, DuckDBSession)
    path = start / name
    if not path.exists() and (parts := _IN_A_FILE.fullmatch(name)):
        database = _attached(session, start / parts[1])
        return Side.of(session, _existing(session, f"{database}.{_named(parts[2])}", name))
    if not path.is_file():
        raise Refusal(f"There is no file {name}.")
    settings = Settings(encoding=reading.encoding, separator=reading.separator, sheet=reading.sheet)
    file = load_file(session.connection, path, name, role, settings)
    if file.is_text:
        return inferred_side(session, file.relation, has_decimal_comma=file.has_decimal_comma)
    return Side.of(session, file.relation)


def _attached(session: DuckDBSession, path: Path) -> str:
    """Under its own name if that is free, since its views remember it."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    listed = session.execute("select database_name, path from duckdb_databases()").tuples
    for name, file in listed:
        if file and Path(file).resolve() == path.resolve():
            return identifier(name)
    is_taken = path.stem.lower() in {"main", *(name.lower() for name, _ in listed)}
    name = identifier(f"{path.stem} {len(listed)}" if is_taken else path.stem)
    session.execute(f"attach {literal(path.resolve())} as {name} (read_only, type duckdb)")
    return name


def _project_of(name: str, location: Location) -> AbstractContextManager[OpenWork]:
    _, folder = locate(location)
    if folder and not folder.exists():
        raise Refusal(
            f"{name} is no file, and there is no project or warehouse to look it up in. Give "
            "--database, --project-dir or --warehouse."
        )
    return open_work(location, with_graph=True)


@contextmanager
def _database(place: str) -> Iterator[Session]:
    if re.match("postgres(ql)?://", place):
        from vouch.engines.postgres_session import session_at

        with session_at(place) as server:
            yield server
    elif "://" in place or "password" in place:
        raise Refusal("--database takes a DuckDB file, or a URL that starts with postgresql://.")
    else:
        with local_session() as session:
            session.execute(f"use {_attached(session, Path(place))}")
            yield session


def _find(session: Session, work: OpenWork | None, name: str) -> tuple[str, Declared]:
    """A model, seed, snapshot or source by its name in the project, or else a table or view."""
    if work and work.graph:
        graph = work.graph
        nodes = [node for node in graph.all.values() if node.get("relation_name")]
        for node in nodes:
            table = f"{node['schema']}.{node.get('identifier') or node['alias']}"
            if name in (graph.macros._relation_name(node), table):
                return _existing(session, node["relation_name"], name), declared_by(graph, node)
        return _existing(session, _named(name), name), Declared(restricted=restricted_by(graph))
    if work and (subject := work.recorded.subject(name)).table:
        return _existing(session, subject.table, name), subject.declared
    restricted = work.recorded.restricted() if work else []
    return _existing(session, _named(name), name), Declared(restricted=restricted)


def _named(name: str) -> str:
    if not _RELATION.fullmatch(name):
        raise Refusal(f'{name} is not the name of a relation, such as marts.orders or "My Table".')
    return name


def _existing(session: Session, relation: str, name: str) -> str:
    try:
        session.columns(relation)
    except SqlError as error:
        raise Refusal(f"{name} is no file, and cannot be read as a relation: {error}") from None
    return relation


def _fetched(server: Session, relation: str, local: Session) -> str:
    from vouch.engines.postgres_session import PostgresSession
    from vouch.engines.transfer import copy_to_duckdb

    assert isinstance(server, PostgresSession) and isinstance(local, DuckDBSession)
    server.execute("set TimeZone = 'UTC'")
    (place,) = server.execute(f"""
        select nspname::text, relname::text
        from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
        where pg_class.oid = {literal(relation)}::regclass
    """).tuples
    with server.errors():
        copy_to_duckdb(server.connection, place, local.connection, ("main", "fetched"))
    return "main.fetched"


def _merged(declarations: list[Declared]) -> Declared:
    """The new model's, or else the old one's. Every column is compared, bookkeeping included."""
    models = [declared for declared in declarations if declared.is_model]
    restricted = [name for declared in declarations for name in declared.restricted]
    chosen = models[-1] if models else Declared()
    return replace(chosen, restricted=restricted, ignored=(), is_model=False)
