"""A throw-away PostgreSQL server for the tests and the benchmarks.

It listens on a private socket, and asks for a password.
"""

import itertools
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vouch.engines.postgres import Connection, Server, connect

# As on most servers, text does not sort by its bytes, and the session is not in UTC.
INITDB = ("--no-sync", "--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en")
SETTINGS = {
    "listen_addresses": "",
    "timezone": "Pacific/Auckland",
    "fsync": "off",
    "synchronous_commit": "off",
    "full_page_writes": "off",
}


@dataclass(frozen=True)
class Database:
    server: Server
    """Signs in as the database's owner, who is no superuser."""
    admin: Server
    """Signs in to the same database as a superuser."""

    def output(self, schema: str = "main", **settings: object) -> dict[str, object]:
        """An output of a dbt profile."""
        server = self.server
        return {
            "type": "postgres",
            "host": server.host,
            "port": server.port,
            "user": server.user,
            "password": server.password,
            "dbname": server.database,
            "schema": schema,
            "threads": 2,
        } | settings

    def connect(self) -> Connection:
        return connect(self.server)

    def query(self, sql: str) -> list[tuple[Any, ...]] | None:
        """Runs statements in UTC, and gives the rows of the first, if it has any."""
        with self.connect() as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None


class Cluster:
    def __init__(self, admin: Server) -> None:
        self.admin, self._numbers = admin, itertools.count(1)
        self.owner = replace(admin, user="builder", password=f"pw{secrets.token_hex(8)}")
        with connect(admin) as connection:
            connection.execute(f"create role builder login password '{self.owner.password}'")

    def database(self, copy_of: Database | None = None) -> Database:
        """A new one: empty, or a copy of another to which nobody is connected."""
        name = f"shop_{next(self._numbers)}"
        template = copy_of.server.database if copy_of else "template1"
        with connect(self.admin) as connection:
            connection.execute(f"create database {name} owner builder template {template}")
        return Database(replace(self.owner, database=name), replace(self.admin, database=name))


def find_programs() -> Path | None:
    """The folder of the server's programs. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(initdb).resolve().parent if initdb else None


@contextmanager
def running(programs: Path) -> Iterator[Cluster]:
    # A socket's path is short, and the server's user must reach it, so it is not under tmp_path.
    with tempfile.TemporaryDirectory(prefix="vouch-postgres-", dir="/tmp") as name:
        folder = Path(name)
        options: dict[str, Any] = {"cwd": name}
        if sys.platform != "win32" and os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            options["user"] = "postgres"
            shutil.chown(folder, "postgres")
        admin = Server(name, 5432, "postgres", "postgres", f"pw{secrets.token_hex(8)}")
        (folder / "password").write_text(admin.password)
        sign_in = ["--username=postgres", "--pwfile=password", "--auth=scram-sha-256"]
        made = subprocess.run(
            [programs / "initdb", *INITDB, *sign_in, "data"], capture_output=True, **options
        )
        assert made.returncode == 0, made.stderr.decode()

        settings = [f"--{setting}={value}" for setting, value in SETTINGS.items()]
        command = [str(programs / "postgres"), "-D", "data", "-k", name, "-p", "5432", *settings]
        # As a child, and not through pg_ctl, so that whatever ends the run's processes ends it too.
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen(command, stdout=log, stderr=log, **options) as process,
        ):
            try:
                while subprocess.call([programs / "pg_isready", "-q", "-h", name, "-p", "5432"]):
                    assert process.poll() is None, (folder / "log").read_text()
                    time.sleep(0.05)
                yield Cluster(admin)
            finally:
                process.send_signal(signal.SIGINT)
