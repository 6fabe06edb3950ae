"""PostgreSQL, through psycopg. Import this module only where the target is PostgreSQL."""

import time
from dataclasses import dataclass, field, fields
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.secrets import hidden
from vouch.core.sql import Row
from vouch.engines import NEEDS_POSTGRES

try:
    import psycopg
except ImportError:
    raise Refusal(NEEDS_POSTGRES) from None

Connection = psycopg.Connection[tuple[Any, ...]]
DatabaseError = psycopg.Error
COLUMNS = """
    select current_database() as database_name, nspname as schema_name, relname as table_name,
        attname as column_name, format_type(atttypid, atttypmod) as data_type,
        attnum as column_position, relkind = 'v' as is_view
    from pg_attribute
    inner join pg_class on pg_class.oid = attrelid
    inner join pg_namespace on pg_namespace.oid = relnamespace
    where attnum > 0 and not attisdropped and relkind in ('r', 'p', 'v', 'm', 'f')
        and nspname !~ '^(pg_|information_schema$)'
        and has_column_privilege(attrelid, attnum, 'select')
"""
"""A row for each column that the session may read, of each table and view."""


@dataclass(frozen=True)
class Server:
    """A database and how to sign in to it, under the names that a dbt profile gives them."""

    host: str
    port: int
    user: str
    database: str
    password: str = field(default="", repr=False)
    role: str | None = None
    search_path: str | None = None
    sslmode: str | None = None
    sslcert: str | None = None
    sslkey: str | None = None
    sslrootcert: str | None = None
    application_name: str | None = "dbt"
    connect_timeout: int = 10
    keepalives_idle: int = 0
    retries: int = 1

    @classmethod
    def of(cls, credentials: Any) -> "Server":
        """From the credentials that dbt-postgres resolved."""
        return cls(**{setting.name: getattr(credentials, setting.name) for setting in fields(cls)})

    def __str__(self) -> str:
        return f"the database {self.database} on {self.host}:{self.port}"


def connect(server: Server) -> Connection:
    """As `connect_as_configured`, in UTC, and writing dates as ISO text."""
    connection = connect_as_configured(server)
    connection.execute("set TimeZone = 'UTC'; set DateStyle = 'ISO'")
    return connection


def connect_as_configured(server: Server) -> Connection:
    """The session that dbt would have.

    A statement commits by itself, unless it runs in `with connection.transaction()`. Parameters
    are written `$1`, as on DuckDB, so a `%` is always text.
    """
    attempt = 0
    while True:
        try:
            return _open(server)
        except DatabaseError as error:
            if attempt >= server.retries or not isinstance(error, psycopg.OperationalError):
                raise Refusal(hidden(f"Could not connect to {server}: {error}")) from None
            time.sleep(attempt * attempt)
            attempt += 1


def rows(connection: Connection, query: str, *parameters: object) -> list[Row]:
    cursor = connection.execute(query, parameters or None)
    names = [column.name for column in cursor.description or ()]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def _open(server: Server) -> Connection:
    search_path = (server.search_path or "").replace(" ", "\\ ")
    connection = psycopg.connect(
        autocommit=True,
        cursor_factory=psycopg.RawCursor,
        # A pooler in front of the server may not keep prepared statements.
        prepare_threshold=None,
        client_encoding="utf8",
        host=server.host,
        port=server.port,
        user=server.user,
        password=server.password,
        dbname=server.database,
        options=f"-c search_path={search_path}" if search_path else None,
        sslmode=server.sslmode or None,
        sslcert=server.sslcert,
        sslkey=server.sslkey,
        sslrootcert=server.sslrootcert,
        application_name=server.application_name or None,
        connect_timeout=server.connect_timeout,
        keepalives_idle=server.keepalives_idle or None,
    )
    try:
        if server.role:
            # Unquoted, as dbt sends it.
            connection.execute(f"set role {server.role}")
    except DatabaseError:
        connection.close()
        raise
    return connection
