"""Schemas on a PostgreSQL server that last only as long as one command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from vouch.core.errors import Refusal
from vouch.core.sql import identifier
from vouch.engines.postgres import Connection, DatabaseError, Server, connect

_OWN_SCHEMAS = """
    select nspname::text, substring(nspname from $1::text) as borrower
    from pg_namespace
    where nspname ~ $1::text and pg_has_role(nspowner, 'usage')
"""
_DISCONNECT = """
    select pg_terminate_backend(pid) from pg_stat_activity
    where application_name = $1 and usename = session_user
"""


@contextmanager
def borrowed(server: Server, prefix: str, name: str) -> Iterator[None]:
    """Afterwards, drops every schema named `<name>_…`, and ends the sessions named `name`.

    A name is `prefix` and eight hexadecimal digits. It is locked meanwhile, so that the schemas
    of a command that was killed can be told from those of one that is running. They go too.
    """
    with closing(connect(server)) as holder:
        if not holder.execute(
            "select 1 where has_database_privilege(current_database(), 'create')"
        ).fetchall():
            raise Refusal(
                f"The gate builds in schemas of its own, so {server.role or server.user} needs the "
                f"privilege CREATE on {server}."
            )
        holder.execute("select pg_advisory_lock(hashtext($1))", [name])
        _drop_unlocked(holder, server, prefix)
        try:
            yield
        finally:
            # On a new connection, since this one may have been idle for long enough to be cut.
            with closing(connect(server)) as connection:
                _drop(connection, server, prefix, name)


def _drop_unlocked(connection: Connection, server: Server, prefix: str) -> None:
    for name in set(_schemas(connection, prefix).values()):
        if connection.execute("select 1 where pg_try_advisory_lock(hashtext($1))", [name]).rowcount:
            _drop(connection, server, prefix, name)


def _drop(connection: Connection, server: Server, prefix: str, name: str) -> None:
    try:
        # Only the user who signed in may end its sessions, and not the role that it takes.
        with closing(connect(replace(server, role=None))) as user:
            while user.execute(_DISCONNECT, [name]).rowcount:
                user.execute("select pg_sleep(0.02)")
        for schema, borrower in _schemas(connection, prefix).items():
            if borrower == name:
                connection.execute(f"drop schema if exists {identifier(schema)} cascade")
    except DatabaseError as error:
        raise Refusal(f"Could not drop the schemas {name}_* in {server}: {error}") from None


def _schemas(connection: Connection, prefix: str) -> dict[str, str]:
    """The borrowed schemas that this user may drop, each with its borrower's name."""
    return dict(connection.execute(_OWN_SCHEMAS, [f"^({prefix}[0-9a-f]{{8}})_"]).fetchall())
