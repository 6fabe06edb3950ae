"""Where a review builds: a copy of the DuckDB file, or schemas of its own on PostgreSQL.

It is removed when the review ends or is interrupted. The next review removes one that was killed.
"""

import secrets
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import filelock
import yaml

from vouch.core.errors import Refusal
from vouch.core.project import cache_folder
from vouch.core.secrets import hidden
from vouch.dbt_bridge.profiles import written_output
from vouch.dbt_bridge.review.confinement import Confinement
from vouch.dbt_bridge.review.revision import Revision
from vouch.dbt_bridge.targets import DuckDBTarget, PostgresTarget, target_of
from vouch.engines import duckdb
from vouch.engines.session import DuckDBSession, Session, SqlError

if TYPE_CHECKING:
    from vouch.engines.postgres import Server

PREFIX = "vouch_review_"
_ENDINGS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


class Sandbox:
    database: "Path | Server"
    catalog: str
    """The name by which SQL knows the database."""

    def __init__(self, folder: Path, cleanups: ExitStack) -> None:
        self.folder, self.name, self._cleanups = folder, folder.name, cleanups
        self.confinement = Confinement("duckdb", self.name)

    def open(self, head: Revision, *, is_empty: bool) -> None:
        """On the database of the change's target. `is_empty` leaves a DuckDB file's data out."""
        config, self._home = head.config, head.dbt.home
        self._names = config.profile_name, config.target_name
        self._output = written_output(head.dbt.profiles / "profiles.yml", *self._names)
        if not self._output:
            raise Refusal(
                f"The gate needs the target {config.target_name} written in profiles.yml."
            )
        with chdir(self._home):
            self._target = target_of(config, head.dbt.profiles, head.graph)
        if isinstance(self._target, PostgresTarget):
            self._on_server(self._target.server)
        else:
            self._on_copy(self._target, config.credentials, is_empty)

    def profiles(self, schema: str) -> Path:
        """A folder with the user's profile, changed to lead here. Its Jinja is left unrendered."""
        (profile, target), folder = self._names, self.folder / "profiles" / schema
        folder.mkdir(parents=True, exist_ok=True)
        outputs = {target: self._output | {"schema": schema}}
        content = yaml.safe_dump({profile: {"target": target, "outputs": outputs}})
        (folder / "profiles.yml").write_text(content, "utf-8")
        return folder

    @contextmanager
    def session(self) -> Iterator[Session]:
        if not isinstance(self.database, Path):
            from vouch.engines import postgres
            from vouch.engines.postgres_session import PostgresSession

            with postgres.connect_as_configured(self.database) as connection:
                yield PostgresSession(connection)
            return
        assert isinstance(self._target, DuckDBTarget)
        opened = duckdb.connect_as_configured(str(self.database), self._target.config)
        with chdir(self._home), opened:
            session = DuckDBSession(opened)
            try:
                for statement in self._target.setup + self._target.settings:
                    session.execute(statement)
            except SqlError as error:
                raise Refusal(hidden(f"The profile could not be applied: {error}")) from None
            yield session

    def relations(self) -> set[tuple[str, ...]]:
        """The database, schema and name of each table and view, in lower case."""
        columns = duckdb.COLUMNS
        if not isinstance(self.database, Path):
            from vouch.engines import postgres

            columns = postgres.COLUMNS
        names = "lower(database_name), lower(schema_name), lower(table_name)"
        with self.session() as session:
            return set(session.execute(f"select distinct {names} from ({columns}) as c").tuples)

    def _on_server(self, server: "Server") -> None:
        from vouch.engines import postgres_schemas

        self.confinement.engine = "postgres"
        self.database = replace(server, application_name=self.name)
        self.catalog = server.database
        self._output["application_name"] = self.name
        self._cleanups.enter_context(postgres_schemas.borrowed(server, PREFIX, self.name))

    def _on_copy(self, target: DuckDBTarget, credentials: Any, is_empty: bool) -> None:
        if not target.is_file and not target.path.startswith(":memory:"):
            raise Refusal("The gate builds in a copy of the database, so it needs a DuckDB file.")
        real = self._home / target.path
        # Views remember their database's name.
        self.database = self.folder / (real.name if target.is_file else "review.duckdb")
        self.catalog = self.database.name.partition(".")[0]
        if target.is_file and real.exists() and not is_empty:
            # While it is open for reading, nobody writes to it.
            with closing(duckdb.connect(real, read_only=True)):
                for file in filter(Path.exists, [real, real.with_name(f"{real.name}.wal")]):
                    shutil.copyfile(file, self.folder / file.name)
        attached = [self._harmless(attachment) for attachment in credentials.attach or ()]
        loading = [statement for statement in target.setup if statement.startswith("load ")]
        target.setup = loading + [attachment.to_sql() for attachment in attached]
        self._output.pop("database", None)
        self._output |= {"path": str(self.database), "attach": [a.to_dict() for a in attached]}

    def _harmless(self, attachment: Any) -> Any:
        """An attached database is only read. One that does not exist yet is made in memory."""
        path = attachment.path
        if duckdb.names_a_file(path) and not (self._home / path).exists():
            return replace(attachment, path=":memory:", alias=attachment.alias or Path(path).stem)
        return attachment if path.startswith(":memory:") else replace(attachment, read_only=True)


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    root = cache_folder("reviews")
    _sweep(root)
    folder = root / f"{PREFIX}{secrets.token_hex(4)}"
    with ExitStack() as cleanups:
        place = Sandbox(folder, cleanups)
        with _also_on_signals(place, cleanups), cleanups:
            cleanups.callback(_remove, folder)
            cleanups.enter_context(filelock.FileLock(f"{folder}.lock"))
            folder.mkdir()
            with patch.object(tempfile, "tempdir", str(folder)):
                yield place


@contextmanager
def _also_on_signals(place: Sandbox, cleanups: ExitStack) -> Iterator[None]:
    """The command leaves at once on a signal, without unwinding."""

    def leave(number: int, _frame: object) -> None:
        for ending in _ENDINGS:
            signal.signal(ending, signal.SIG_IGN)
        place.confinement.is_closed.set()
        try:
            cleanups.close()
        finally:
            signal.signal(number, before[number])
            signal.raise_signal(number)

    before = {ending: signal.getsignal(ending) for ending in _ENDINGS}
    for ending, handler in before.items():
        # As under nohup.
        if handler is not signal.SIG_IGN:
            signal.signal(ending, leave)
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)


def _sweep(root: Path) -> None:
    for folder in filter(Path.is_dir, root.iterdir()):
        with suppress(filelock.Timeout), filelock.FileLock(f"{folder}.lock", timeout=0):
            _remove(folder)


def _remove(folder: Path) -> None:
    # A thread that is still building can write nothing more under the old name.
    doomed = folder.with_name(f"{folder.stem}.removed")
    with suppress(OSError):
        folder.rename(doomed)
    shutil.rmtree(doomed, ignore_errors=True)
    Path(f"{folder}.lock").unlink(missing_ok=True)
