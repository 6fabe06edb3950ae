"""The raw zone: every delivery ever loaded, as immutable Parquet files of text."""

import glob
import hashlib
import json
import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from vouch.core.deliveries import Delivery, LoadedFile
from vouch.core.errors import Refusal
from vouch.core.files import PRIVATE, write_text
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import (
    Connection,
)
from vouch.loading.catalog import Table
from vouch.loading.readers import layout
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.matching import distinct_files, match_files
from vouch.loading.readers.settings import Settings, read_settings

Reader = Callable[[Sequence[Path]], str]


@dataclass(frozen=True)
class LoadReport:
    delivery: Delivery | None
    """None when nothing was new."""
    unchanged: tuple[str, ...]
    notes: tuple[str, ...]


class RawZone:
    """The caller holds the warehouse's lock while it loads."""

    def __init__(self, path: Path, tables: Sequence[Table]) -> None:
        self.path = path.absolute()
        self.tables = tables
        # DuckDB takes a backslash in a pattern for a separator, and nothing escapes it.
        if "\\" in str(self.path) and glob.escape(str(self.path)) != str(self.path):
            raise Refusal(f"{path}: a warehouse's path cannot hold both \\ and one of [ * ?.")

    def load(self, folder: Path, loaded_at: datetime) -> LoadReport:
        """Store what is new in the folder as the next delivery: all of it, or nothing."""
        if not folder.is_dir():
            raise Refusal(f"{folder} is not a folder. Give the folder that holds the files.")
        # One name serves every load, so that each clears what a killed one left.
        unfinished = self.path / ".loading"
        shutil.rmtree(unfinished, ignore_errors=True)
        try:
            return self._load(folder, loaded_at.astimezone(UTC), unfinished)
        except OSError as error:
            problem = f"{error.filename or self.path}: {error.strerror or error}"
            raise Refusal(f"The delivery could not be loaded. {problem}.") from error
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)

    def deliveries(self) -> list[Delivery]:
        """Every delivery, oldest first."""
        folders = [path for path in self.path.glob("[0-9]*") if path.name.isdigit()]
        return sorted(map(_read_manifest, folders), key=lambda delivery: delivery.number)

    def create_views(self, connection: Connection, schema: str) -> None:
        """One view for each table of the catalog, delivered or not."""
        connection.execute(f"create schema if not exists {identifier(schema)}")
        for table, query in self.queries(identifier, _read_parquet).items():
            connection.execute(f"create or replace view {identifier(schema, table)} as {query}")

    def moved_views(self, connection: Connection, schema: str) -> list[str]:
        """Statements that give views made in another place the same deliveries from this one."""
        listed = f"select view_name, sql from duckdb_views() where schema_name = {literal(schema)}"
        views = dict(connection.execute(listed).fetchall())
        here = literal(glob.escape(f"{self.path}/")).removesuffix("'")
        statements = []
        for table in self.tables:
            sql = views.get(table.name, "")
            if "read_parquet" in sql and here not in sql:
                read = [d for d in self.deliveries() if f"/{d.number:06}/{table.name}." in sql]
                query = self._query(table, _history(table, read), identifier, _read_parquet)
                view = identifier(schema, table.name)
                statements.append(f"create or replace view {view} as {query}")
        return statements

    def queries(self, quote: Callable[[str], str], read: Reader) -> dict[str, str]:
        """Each table as SQL, in the engine that quotes a name and reads files in this way."""
        deliveries = self.deliveries()
        return {t.name: self._query(t, _history(t, deliveries), quote, read) for t in self.tables}

    def _load(self, folder: Path, loaded_at: datetime, unfinished: Path) -> LoadReport:
        deliveries = self.deliveries()
        settings = read_settings(folder, self.tables)
        notes: list[str] = []
        matched = match_files(folder, self.tables, settings, notes)
        versions = {m.file: m.file.version() for matches in matched.values() for m in matches}
        new = {
            table: _new_files(
                table,
                distinct_files(table, matches, notes),
                _reading(table, settings[table.name]),
                _history(table, deliveries),
                notes,
            )
            for table, matches in matched.items()
        }
        unchanged = tuple(table.name for table, files in new.items() if not files)
        if len(unchanged) == len(new):
            self._note_redelivery(unchanged, loaded_at)
            return LoadReport(None, unchanged, tuple(notes))

        # Imported here because Arrow is slow to import, and most commands load nothing.
        from vouch.loading.readers.writer import write_table

        number = deliveries[-1].number + 1 if deliveries else 1
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        unfinished.mkdir(0o700)
        loaded = []
        for table, files in new.items():
            if not files:
                continue
            stated = settings[table.name]
            path = unfinished / f"{table.name}.parquet"
            counts = write_table(path, table, files.values(), stated, number, loaded_at, notes)
            columns = tuple(column.name for column in table.columns)
            loaded += [
                LoadedFile(table.name, file.name, rows, content, _reading(table, stated), columns)
                for (content, file), rows in zip(files.items(), counts, strict=True)
            ]
        for file, version in versions.items():
            if file.version() != version:
                raise file.refusal(
                    "the file changed while it was read. Wait for its export to end."
                )

        delivery = Delivery(number, loaded_at, tuple(loaded))
        self._commit(unfinished, delivery)
        self._note_redelivery(unchanged, loaded_at)
        return LoadReport(delivery, unchanged, tuple(notes))

    def redelivered_at(self) -> dict[str, datetime]:
        """When each full export last arrived unchanged. Its rows count as loaded then."""
        path = self.path / layout.REDELIVERIES
        try:
            stored = json.loads(path.read_bytes()) if path.exists() else {}
            return {table: datetime.fromisoformat(moment) for table, moment in stored.items()}
        except (ValueError, AttributeError, TypeError):
            raise Refusal(f"{path} is damaged. Restore it from a backup, or delete it.") from None

    def _note_redelivery(self, unchanged: Sequence[str], moment: datetime) -> None:
        exports = [t.name for t in self.tables if t.name in unchanged and not t.appended]
        if exports:
            noted = self.redelivered_at() | dict.fromkeys(exports, moment)
            text = json.dumps(noted, indent=2, default=datetime.isoformat)
            write_text(self.path / layout.REDELIVERIES, text, mode=PRIVATE)

    def _commit(self, unfinished: Path, delivery: Delivery) -> None:
        manifest = {"format": layout.FORMAT_VERSION, **asdict(delivery)}
        with layout.create_private(unfinished / layout.MANIFEST) as stream:
            stream.write(json.dumps(manifest, indent=2, default=datetime.isoformat).encode())
        layout.sync_folder(unfinished)
        unfinished.rename(self._folder(delivery.number))
        layout.sync_folder(self.path)
        layout.sync_folder(self.path.parent)

    def _folder(self, number: int) -> Path:
        return self.path / f"{number:06}"

    def _query(
        self,
        table: Table,
        history: Mapping[int, Sequence[LoadedFile]],
        quote: Callable[[str], str],
        read: Reader,
    ) -> str:
        """A branch for current files and one for the others, which a filter drops unread.

        Deliveries from before the catalog gained a column get a branch of their own too.
        """
        branches: dict[tuple[bool, tuple[str, ...]], list[Path]] = defaultdict(list)
        latest = max(history, default=None)
        for number, files in history.items():
            path = self._folder(number) / f"{table.name}.parquet"
            if not path.is_file():
                raise Refusal(f"{path} is missing. Restore it from a backup.")
            is_current = table.appended or number == latest
            branches[is_current, files[0].columns].append(path)

        types = {column.name: "string" for column in table.columns} | layout.PROVENANCE

        again = self.redelivered_at().get(table.name)

        def select(stored: Sequence[str], is_current: bool) -> str:
            columns = {
                name: quote(name) if name in stored else f"cast(null as {kind}) as {quote(name)}"
                for name, kind in types.items()
            }
            if again and is_current and stored:
                moment = f"timestamp '{again.replace(tzinfo=None)}'"
                columns["_loaded_at"] = f"greatest(_loaded_at, {moment}) as _loaded_at"
            return f"select {', '.join(columns.values())}, {is_current} as _is_current"

        return " union all ".join(
            f"{select([*stored, *layout.PROVENANCE], is_current)} from {read(paths)}"
            for (is_current, stored), paths in branches.items()
        ) or (select([], True) + " where false")


def _read_parquet(paths: Sequence[Path]) -> str:
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"


def _history(table: Table, deliveries: Sequence[Delivery]) -> dict[int, list[LoadedFile]]:
    """The table's files in each delivery that held it."""
    return {
        delivery.number: files
        for delivery in deliveries
        if (files := [file for file in delivery.files if file.table == table.name])
    }


def _reading(table: Table, settings: Settings) -> str:
    return hashlib.sha256(repr((table.columns, settings)).encode()).hexdigest()


def _new_files(
    table: Table,
    files: Mapping[str, DataFile],
    reading: str,
    history: Mapping[int, Sequence[LoadedFile]],
    notes: list[str],
) -> Mapping[str, DataFile]:
    """Those of a table's files, by digest, that are to be loaded."""
    if not table.appended:
        current = {(f.content, f.reading) for f in history[max(history)]} if history else set()
        return {} if current == {(content, reading) for content in files} else files
    earlier = {file.content: file for loaded in history.values() for file in loaded}
    notes.extend(
        f"{file.name} was skipped: it is loaded already, though with other settings."
        for content, file in files.items()
        if content in earlier and earlier[content].reading != reading
    )
    return {content: file for content, file in files.items() if content not in earlier}


def _read_manifest(folder: Path) -> Delivery:
    path = folder / layout.MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > layout.FORMAT_VERSION:
            raise Refusal(f"{folder} was written by a newer version of vouch. Upgrade vouch.")
        return Delivery(
            int(folder.name),
            datetime.fromisoformat(manifest["loaded_at"]),
            tuple(LoadedFile(**f | {"columns": tuple(f["columns"])}) for f in manifest["files"]),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Refusal(f"{path} is missing or damaged. Restore it from a backup.") from error
