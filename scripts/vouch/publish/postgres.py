"""Publishes on PostgreSQL, in one transaction.

A published table is never replaced, only its rows are. So its grants, its indexes and the views on
it stay. The rows change in one of two ways, and both show a reader one publication at a time.

Ordinarily they are deleted and inserted. Each reader goes on seeing the rows of its own snapshot,
and nobody waits.

That will not do for a new table or a change of columns. PostgreSQL shows those to every snapshot at
once, and an older one would find no rows or values in them. Then the publication waits until no
transaction has read any of the tables, and loads all of them frozen, which shows their rows to
every snapshot at once too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO

from vouch.core.errors import Refusal
from vouch.core.sql import identifier, literal
from vouch.engines.postgres import Connection, DatabaseError, rows
from vouch.publish.postgres_catalog import MARK, Name, Relation, describe
from vouch.publish.postgres_locks import LOCK_TIMED_OUT, Locks, locked, wait_seconds

__all__ = ["Table", "locked", "publish"]

LONGEST_NAME_BYTES = 63
_CHUNK_BYTES = 1 << 17
_DEPENDED_ON = ("2BP01", "0A000")
_SETTINGS = """
    set transaction isolation level read committed;
    set local standard_conforming_strings = on;
    -- A policy that would hide rows from the copy is then an error.
    set local row_security = off;
    -- A build that hangs must not keep readers out.
    set local idle_in_transaction_session_timeout = '60s';
    set local jit = off;
"""


@dataclass(frozen=True)
class Table:
    source: Name
    """A table or view in the work area."""
    target: Name
    description: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Descriptions, by the column's name in any case."""


@dataclass(frozen=True)
class _Copy:
    table: Table
    new: Relation
    old: Relation | None

    @property
    def target(self) -> str:
        return identifier(*self.table.target)

    @property
    def into(self) -> str:
        return f"{self.target} ({', '.join(map(identifier, self.new.columns))})"

    @property
    def query(self) -> str:
        values = ", ".join(column.as_published for column in self.new.columns.values())
        return f"select {values} from {identifier(*self.table.source)}"

    @property
    def keeps_its_shape(self) -> bool:
        return self.old is not None and self.old.shape == self.new.shape


def publish(
    connection: Connection,
    tables: Sequence[Table],
    *,
    retired: Sequence[Name] = (),
    also: Sequence[str] = (),
) -> None:
    """Run the statements `also`, copy the tables and drop those `retired`: all or nothing."""
    _refuse_bad_names([table.target for table in tables])
    try:
        with connection.transaction():
            connection.execute(_SETTINGS)
            locks = Locks(connection)
            locks.keep_publishers_out({table.target[0] for table in tables})
            for statement in also:
                connection.execute(statement)
            _publish(connection, locks, tables, retired)
    except DatabaseError as error:
        raise Refusal(_explain(connection, error)) from None


def _publish(
    connection: Connection, locks: Locks, tables: Sequence[Table], retired: Sequence[Name]
) -> None:
    copies = [_plan(connection, table) for table in tables]
    kept = [copy.table.target for copy in copies if copy.old]
    gone = [
        name
        for name in set(retired) - {table.target for table in tables}
        if (relation := describe(connection, name)) and relation.is_ours
    ]
    locks.keep_writers_out([*kept, *gone])
    if all(copy.keeps_its_shape for copy in copies):
        for copy in copies:
            connection.execute(f"delete from only {copy.target}")
            connection.execute(f"insert into {copy.into} {copy.query}")
        locks.keep_readers_out(gone)
        _drop(connection, gone)
    else:
        # Only `copy from` can freeze rows. They are read first, while readers are still let in.
        with TemporaryFile() as spool:
            sizes = [_unload(connection, copy, spool) for copy in copies]
            spool.seek(0)
            locks.keep_readers_out([*kept, *gone])
            _drop(connection, gone)
            for copy in copies:
                _empty_and_reshape(connection, copy)
            for copy, size in zip(copies, sizes, strict=True):
                _load_frozen(connection, copy, spool, size)
    for copy in copies:
        connection.execute("; ".join([*_comments(copy), f"analyze {copy.target}"]))


def _refuse_bad_names(targets: Sequence[Name]) -> None:
    for target, count in Counter(targets).items():
        if count > 1:
            raise Refusal(f"{count} models would be published as {'.'.join(target)}. Rename one.")
        for name in target:
            if len(name.encode()) > LONGEST_NAME_BYTES:
                raise Refusal(
                    f"Nothing was published: PostgreSQL would cut the name {name} to "
                    f"{LONGEST_NAME_BYTES} bytes. Shorten the name of the schema or the model."
                )


def _plan(connection: Connection, table: Table) -> _Copy:
    new, old = describe(connection, table.source), describe(connection, table.target)
    target = ".".join(table.target)
    if not new:
        raise Refusal(f"Nothing was published: {'.'.join(table.source)} does not exist.")
    if old and not old.is_ours:
        raise Refusal(
            f"Nothing was published: {target} exists, and vouch did not create it. "
            "Rename it, or the model."
        )
    if old and old.referenced_by:
        raise Refusal(
            f"Nothing was published: {', '.join(old.referenced_by)} has a foreign key to {target}, "
            "whose rows every publication replaces. Drop that key."
        )
    return _Copy(table, new, old)


def _drop(connection: Connection, names: Sequence[Name]) -> None:
    if names:
        connection.execute(f"drop table {', '.join(identifier(*name) for name in names)}")


def _empty_and_reshape(connection: Connection, copy: _Copy) -> None:
    wanted = copy.new.shape
    if not copy.old:
        schema = copy.table.target[0]
        # `if not exists` would still ask for the right to create schemas.
        if not rows(connection, "select from pg_namespace where nspname = $1", schema):
            connection.execute(f"create schema {identifier(schema)}")
        columns = "".join(f"{identifier(name)} {type}, " for name, type in wanted.items())
        connection.execute(f"create table {copy.target} ({columns}constraint {MARK} check (true))")
        return

    had = copy.old.shape
    changes = [f"drop column {identifier(name)}" for name in had if name not in wanted]
    for name, type in wanted.items():
        if name not in had:
            changes.append(f"add column {identifier(name)} {type}")
        elif had[name] != type:
            changes.append(f"alter column {identifier(name)} type {type} using null")
    connection.execute(f"truncate only {copy.target}")
    if changes:
        connection.execute(f"alter table {copy.target} {', '.join(changes)}")


def _unload(connection: Connection, copy: _Copy, spool: IO[bytes]) -> int:
    with connection.cursor().copy(f"copy ({copy.query}) to stdout (format binary)") as stream:
        return sum(map(spool.write, stream))


def _load_frozen(connection: Connection, copy: _Copy, spool: IO[bytes], size: int) -> None:
    with connection.cursor().copy(f"copy {copy.into} from stdin (format binary, freeze)") as stream:
        for start in range(0, size, _CHUNK_BYTES):
            stream.write(spool.read(min(_CHUNK_BYTES, size - start)))


def _comments(copy: _Copy) -> Iterator[str]:
    """Statements for the descriptions that have changed."""
    stated = copy.table.columns
    folded = {name.lower(): text for name, text in stated.items()}
    had = (
        {name: column.description for name, column in copy.old.columns.items()} if copy.old else {}
    )
    descriptions = [
        (f"table {copy.target}", copy.table.description, copy.old and copy.old.description)
    ]
    for name in copy.new.columns:
        text = stated.get(name, folded.get(name.lower(), ""))
        descriptions.append((f"column {copy.target}.{identifier(name)}", text, had.get(name)))
    for subject, text, old in descriptions:
        if text != (old or ""):
            yield f"comment on {subject} is {literal(text.replace(chr(0), ''))}"


def _explain(connection: Connection, error: DatabaseError) -> str:
    # A detail may quote rows, so only one that names what depends on a table is shown.
    cause = error.diag.message_primary or str(error)
    if connection.closed:
        return (
            f"The connection was lost while publishing: {cause}\nThe published tables are whole: "
            "they all hold the earlier publication, or all this one. Build again."
        )
    if error.sqlstate in _DEPENDED_ON and error.diag.message_detail:
        return (
            f"Nothing was published: {cause}:\n{error.diag.message_detail}\n"
            "Drop or change what depends on it, or undo the change to the model, and build again."
        )
    if error.sqlstate == LOCK_TIMED_OUT:
        return (
            f"Nothing was published: after {wait_seconds()} seconds, another session still had a "
            "lock on the work area or was publishing. Build again when it has ended."
        )
    return f"Nothing was published: {cause}"
