"""The raw zone: every delivery ever loaded, as immutable Parquet files of text."""

import glob
import hashlib
import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from vouch.core.deliveries import Delivery, LoadedFile
from vouch.core.errors import Refusal
from vouch.core.files import sync, write_text
from vouch.engines.duckdb import Connection
from vouch.loading import withdrawals
from vouch.loading.catalog import Table
from vouch.loading.raw_views import RawViews
from vouch.loading.readers import layout
from vouch.loading.readers.control_totals import check_control_totals
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.matching import distinct_files, match_files
from vouch.loading.readers.settings import Settings, read_settings
from vouch.loading.timeline import Files, Timeline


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
        self.withdrawals = self.path / layout.WITHDRAWALS
        # DuckDB takes a backslash in a pattern for a separator, and nothing escapes it.
        if "\\" in str(self.path) and glob.escape(str(self.path)) != str(self.path):
            raise Refusal(f"{path}: a warehouse's path cannot hold both \\ and one of [ * ?.")

    def load(self, folder: Path, loaded_at: datetime, *, is_delta: bool = False) -> LoadReport:
        """Store what is new in the folder as the next delivery: all of it, or nothing."""
        if not folder.is_dir():
            raise Refusal(f"{folder} is not a folder. Give the folder that holds the files.")
        # One name serves every load, so that each clears what a killed one left.
        unfinished = self.path / ".loading"
        shutil.rmtree(unfinished, ignore_errors=True)
        try:
            return self._load(folder, loaded_at.astimezone(UTC), unfinished, is_delta)
        except OSError as error:
            problem = f"{error.filename or self.path}: {error.strerror or error}"
            raise Refusal(f"The delivery could not be loaded. {problem}.") from error
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)

    def numbers(self) -> list[int]:
        return sorted(int(path.name) for path in self.path.glob("[0-9]*") if path.name.isdigit())

    def deliveries(self) -> list[Delivery]:
        """Every delivery, oldest first. One that is withdrawn may be damaged or gone."""
        withdrawn, found = withdrawals.in_force(self.withdrawals), []
        for number in sorted({*self.numbers(), *withdrawn}):
            try:
                found.append(_read_manifest(self._folder(number)))
            except Refusal:
                if number not in withdrawn:
                    raise
                found.append(Delivery(number, withdrawn[number].at, ()))
        return found

    def timeline(self) -> Timeline:
        withdrawn = frozenset(withdrawals.in_force(self.withdrawals))
        return Timeline(self.tables, self.deliveries(), withdrawn)

    def views(self, timeline: Timeline | None = None, now: datetime | None = None) -> RawViews:
        """A redelivery that was noted after `now` was noted under a wrong clock."""
        timeline, noted = timeline or self.timeline(), self._redeliveries()
        loaded_at = {delivery.number: delivery.loaded_at for delivery in timeline.deliveries}
        confirmed = {}
        for table in (table for table in self.tables if not table.appended):
            if number := max(timeline.files(table), default=0):
                again = noted.get(f"{number:06}/{table.name}")
                confirmed[table.name] = (
                    again if again and again <= (now or again) else loaded_at[number]
                )
        return RawViews(self.path, timeline, confirmed)

    def create_views(self, connection: Connection, schema: str) -> None:
        """One view for each table of the catalog, delivered or not."""
        self.views().create(connection, schema, self.tables)

    def _load(
        self, folder: Path, loaded_at: datetime, unfinished: Path, is_delta: bool
    ) -> LoadReport:
        timeline = self.timeline()
        settings = _with_mode(read_settings(folder, self.tables), self.tables, is_delta)
        notes: list[str] = []
        matched = match_files(folder, self.tables, settings, notes)
        versions = {m.file: m.file.version() for matches in matched.values() for m in matches}
        sent = {table: distinct_files(table, matches, notes) for table, matches in matched.items()}
        check_control_totals(matched, settings)
        new = {
            table: _new_files(
                table, files, _reading(table, settings[table.name]), timeline.files(table), notes
            )
            for table, files in sent.items()
        }
        unchanged = tuple(table.name for table, files in new.items() if not files)
        # A delta leaves out a table that has not changed. An optional one has another sender.
        domains = {table.domain for table in sent} if is_delta else set()
        confirmed = {
            t.name for t in self.tables if t.domain in domains and not (t.optional or t in sent)
        }
        confirmed.update(unchanged)
        if len(unchanged) == len(new):
            self._note_redelivery(confirmed, timeline, loaded_at)
            return LoadReport(None, unchanged, tuple(notes))

        # Imported here because Arrow is slow to import, and most commands load nothing.
        from vouch.loading.readers.writer import write_table

        number = timeline.last_number + 1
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
            reading, marks = _reading(table, stated), (stated.mode == "delta", bool(stated.deleted))
            loaded += [
                LoadedFile(table.name, file.name, rows, content, reading, columns, *marks)
                for (content, file), rows in zip(files.items(), counts, strict=True)
            ]
        for file, version in versions.items():
            if file.version() != version:
                raise file.refusal(
                    "the file changed while it was read. Wait for its export to end."
                )

        repeats = (digest for table in sent for digest in sent[table] if digest not in new[table])
        delivery = Delivery(number, loaded_at, tuple(loaded), tuple(repeats))
        self._commit(unfinished, delivery)
        self._note_redelivery(confirmed, timeline, loaded_at)
        return LoadReport(delivery, unchanged, tuple(notes))

    def _redeliveries(self) -> dict[str, datetime]:
        """When a stored table last arrived unchanged, by its delivery and name."""
        path = self.path.with_name(layout.REDELIVERIES)
        try:
            stored = json.loads(path.read_bytes()) if path.exists() else {}
            return {table: datetime.fromisoformat(moment) for table, moment in stored.items()}
        except (ValueError, AttributeError, TypeError):
            raise Refusal(f"{path} is damaged. Restore it from a backup, or delete it.") from None

    def _note_redelivery(
        self, names: Collection[str], timeline: Timeline, moment: datetime
    ) -> None:
        stored = [
            f"{max(files):06}/{table.name}"
            for table in self.tables
            if table.name in names and not table.appended and (files := timeline.files(table))
        ]
        if stored:
            noted = self._redeliveries() | dict.fromkeys(stored, moment)
            text = json.dumps(noted, indent=2, default=datetime.isoformat)
            write_text(self.path.with_name(layout.REDELIVERIES), text)

    def _commit(self, unfinished: Path, delivery: Delivery) -> None:
        manifest = {"format": layout.FORMAT_VERSION, **asdict(delivery)}
        with layout.create_private(unfinished / layout.MANIFEST) as stream:
            stream.write(json.dumps(manifest, indent=2, default=datetime.isoformat).encode())
        sync(unfinished)
        unfinished.rename(self._folder(delivery.number))
        sync(self.path)
        sync(self.path.parent)

    def _folder(self, number: int) -> Path:
        return self.path / f"{number:06}"


def _with_mode(
    settings: Mapping[str, Settings], tables: Sequence[Table], is_delta: bool
) -> dict[str, Settings]:
    """An appended table has only ever new rows, so a mode means nothing to it."""
    for table in tables:
        if table.appended and settings[table.name].deleted:
            raise Refusal(f"{table.name} is appended, so `deleted` cannot remove its rows.")
    return {
        table.name: replace(
            stated, mode="full" if table.appended else "delta" if is_delta else stated.mode
        )
        for table in tables
        for stated in [settings[table.name]]
    }


def _reading(table: Table, settings: Settings) -> str:
    return hashlib.sha256(repr((table.columns, settings)).encode()).hexdigest()


def _new_files(
    table: Table,
    files: Mapping[str, DataFile],
    reading: str,
    history: Files,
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
            tuple(manifest.get("repeats", ())),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Refusal(
            f"{path} is missing or damaged. Restore it from a backup, or give the delivery up with "
            f"`vouch withdraw {int(folder.name)}`."
        ) from error
