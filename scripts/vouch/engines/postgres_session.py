"""The session on PostgreSQL. Import this module only where the target is PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from vouch.core.columns import Column
from vouch.core.errors import Refusal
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
    engine = "postgres"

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
