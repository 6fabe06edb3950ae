"""The locks that a build and its publication take on PostgreSQL, and how long they wait."""

import hashlib
import os
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from vouch.core.errors import Refusal
from vouch.core.sql import identifier
from vouch.engines.postgres import Connection, DatabaseError, rows
from vouch.publish.postgres_catalog import Name

WAIT_SETTING = "VOUCH_PUBLISH_WAIT_SECONDS"
DEFAULT_WAIT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 86_400
# Under PostgreSQL's deadlock_timeout, so that we give way before a reader is chosen as the victim.
_ATTEMPT_SECONDS = 0.5
LOCK_TIMED_OUT = "55P03"
_CANCELLED = "57014"
# Otherwise the server keeps the locks of a machine that has vanished for two hours.
_NOTICE_A_LOST_CLIENT = """
    set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 3
"""
_HOLDERS = """
    select distinct format('process %s of %s', pid, usename) as holder
    from pg_locks
    inner join pg_stat_activity using (pid)
    where granted
        and pid != pg_backend_pid()
        and database = datid
        and relation = any(cast($1 as text[])::regclass[])
    order by holder
"""


@contextmanager
def locked(connection: Connection, schema: str) -> Iterator[None]:
    """One build of a schema at a time, from whichever machine. The lock ends with the session."""
    key = _key("build", schema)
    connection.execute(_NOTICE_A_LOST_CLIENT)
    if not rows(connection, f"select pg_try_advisory_lock({key}) as is_ours")[0]["is_ours"]:
        raise Refusal(
            f"Another vouch build is running in the schema {schema}. Try again when it has ended."
        )
    try:
        yield
    finally:
        with suppress(DatabaseError):
            connection.execute(f"select pg_advisory_unlock({key})")


def wait_seconds() -> int:
    stated = os.environ.get(WAIT_SETTING) or str(DEFAULT_WAIT_SECONDS)
    if not (stated.isdecimal() and 0 < int(stated) <= _LONGEST_WAIT_SECONDS):
        raise Refusal(
            f"{WAIT_SETTING} is {stated}. Give a whole number from 1 to {_LONGEST_WAIT_SECONDS}."
        )
    return int(stated)


class Locks:
    """Those of one transaction. All its waits for published tables share one limit."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.limit = wait_seconds()
        self.left = float(self.limit)
        connection.execute(f"set local lock_timeout = '{self.limit}s'")

    def keep_publishers_out(self, schemas: Collection[str]) -> None:
        for schema in sorted(schemas):
            self.connection.execute(f"select pg_advisory_xact_lock({_key('publish', schema)})")

    def keep_writers_out(self, tables: Collection[Name]) -> None:
        """Readers do not notice. An automatic vacuum gives way."""
        self._take(tables, "share row exclusive", self.limit)

    def keep_readers_out(self, tables: Collection[Name]) -> None:
        """In short attempts, so that a long query does not make every other one queue behind us."""
        self._take(tables, "access exclusive", _ATTEMPT_SECONDS)

    def _take(self, tables: Collection[Name], mode: str, attempt_seconds: float) -> None:
        names = [identifier(*table) for table in sorted(tables)]
        deadline = time.monotonic() + self.left
        while names and not self._attempt(names, mode, min(attempt_seconds, self.left)):
            time.sleep(_ATTEMPT_SECONDS / 5)
            self.left = deadline - time.monotonic()
            if self.left <= 0:
                holders = ", ".join(row["holder"] for row in rows(self.connection, _HOLDERS, names))
                raise Refusal(
                    f"Nothing was published: after {self.limit} seconds, the published tables were "
                    f"still locked by {holders or 'other sessions'}. Build again when that query "
                    f"or transaction has ended, or raise {WAIT_SETTING}."
                )
        self.left = max(deadline - time.monotonic(), _ATTEMPT_SECONDS)

    def _attempt(self, names: list[str], mode: str, seconds: float) -> bool:
        """All the locks or none."""
        try:
            with self.connection.transaction():
                self.connection.execute(f"set local statement_timeout = {int(seconds * 1000) + 1}")
                self.connection.execute(f"lock table {', '.join(names)} in {mode} mode")
                self.connection.execute("set local statement_timeout to default")
        except DatabaseError as error:
            if error.sqlstate not in (LOCK_TIMED_OUT, _CANCELLED):
                raise
            return False
        return True


def _key(purpose: str, schema: str) -> int:
    return int.from_bytes(hashlib.sha256(f"vouch {purpose} {schema}".encode()).digest()[:7])
