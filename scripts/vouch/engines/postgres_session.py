"""The session on PostgreSQL. Import this module only where the target is PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from vouch.core.columns import Column
from vouch.core.errors import Refusal
from vouch.core.secrets import hidden
from vouch.engines.postgres import Connection, DatabaseError
from vouch.engines.session import Answer, Session, SqlError

_TYPES = """
    select
        format_type(type, modifier),
        array(select enumlabel::text from pg_enum where enumtypid = type order by enumsortorder)
    from unnest($1::oid[], $2::integer[]) with ordinality as described (type, modifier, position)
    order by position
"""


class PostgresSession(Session):
    engine, temporary = "postgres", "pg_temp"

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def execute(self, sql: str) -> Answer:
        with self.errors():
            cursor = self.connection.execute(sql)
            while cursor.nextset():
                pass
            if cursor.description is None:
                return Answer(["count"], [(cursor.rowcount,)])
            return Answer([column.name for column in cursor.description], cursor.fetchall())

    def columns(self, relation: str) -> list[Column]:
        """A domain is given as its base type."""
        with self.errors():
            cursor = self.connection.execute(f"select * from {relation} limit 0")
            result, names = cursor.pgresult, [column.name for column in cursor.description or ()]
            assert result
            places = range(len(names))
            asked = [result.ftype(n) for n in places], [result.fmod(n) for n in places]
            types = self.connection.execute(_TYPES, asked).fetchall()
        return [
            Column(name, type, tuple(labels))
            for name, (type, labels) in zip(names, types, strict=True)
        ]

    @contextmanager
    def errors(self) -> Iterator[None]:
        """A lost connection is no fault of the statement, so it ends the command."""
        try:
            yield
        except DatabaseError as error:
            if self.connection.closed:
                raise Refusal(f"The connection to PostgreSQL was lost: {error}") from None
            raise SqlError(str(error)) from None


@contextmanager
def session_at(url: str) -> Iterator[PostgresSession]:
    """As psql would sign in, so the password may be in PGPASSWORD or in ~/.pgpass."""
    import psycopg

    # The driver's errors quote what it cannot read, and take the rest of a password for the host.
    unreadable = Refusal("The URL cannot be read. In a password, write @ as %40 and / as %2F.")
    if url.count("@") > url.split("/")[2].count("@") or url.count("@") > 1:
        raise unreadable
    try:
        password = str(psycopg.conninfo.conninfo_to_dict(url).get("password", ""))
    except DatabaseError:
        raise unreadable from None
    try:
        connection = psycopg.connect(
            url, autocommit=True, cursor_factory=psycopg.RawCursor, client_encoding="utf8"
        )
    except DatabaseError as error:
        raise Refusal(hidden(f"Could not connect: {error}", also=[password])) from None
    with connection:
        connection.execute("set jit = off")
        yield PostgresSession(connection)
