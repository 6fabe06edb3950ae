"""A warehouse folder: its files, its format version and its lock."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.target import Target

FORMAT_VERSION = 2
HISTORY = (
    "quality.format",
    "quality.runs",
    "quality.results",
    "quality.measurements",
    "quality.latest_results",
    "quarantine.ever_quarantined",
)
"""The tables that each build takes over from the one before."""
BUILDS = "warehouse.builds"
"""Also kept in history: the deliveries that each run was made from."""
BASELINE = "baseline"
"""The schema in which history keeps the last published version of each compared model."""
FROZEN = "vouch_frozen_"
"""Starts the name of a table in that schema which holds rows only until they are published."""
Contents = Literal["demo", "deliveries", "project"]
"""vouch's demo, a user's files, or the builds of a project that has a database of its own."""
Place = Literal["project_folder", "database_file"]


class Warehouse:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.raw = self.path / "raw"
        self.published = self.path / "published.duckdb"
        self.work = self.path / "work.duckdb"
        self.history = self.path / "history.duckdb"
        self.spark = self.path / "spark"
        self.report = self.path / "report.html"
        self.proofs = self.path / "proofs.json"
        self.waivers = self.path / "waivers.csv"
        self.notifications = self.path / "notifications.yml"
        self.notified = self.path / "notified.json"
        self.publications = self.path / ".published"
        self.in_progress = self.path / ".build"
        self.finished = self.path / ".finished"
        self.dbt_files = self.path / ".dbt"
        self._settings = self.path / "settings.yml"
        self._stamp = self.path / "warehouse.json"

    @classmethod
    def chosen(cls, folder: Path | None, *, demo: bool) -> "Warehouse":
        return cls(folder or Path("warehouse-demo" if demo else "warehouse"))

    def require(self, file: Path) -> None:
        """Refuse unless a build has written this file, in a format that can be read."""
        if not (self.contents() and file.exists()):
            raise Refusal(f"There is no {file}. Run `vouch build`, or give --warehouse or --demo.")

    def is_stamped(self) -> bool:
        return self._stamp.exists()

    def contents(self) -> Contents | None:
        """What the folder holds, or None before its first build."""
        if not self._stamp.exists():
            if any(path.exists() for path in (self.raw, self.published, self.work, self.history)):
                raise Refusal(
                    f"{self.path} has no {self._stamp.name}, but holds names that a warehouse "
                    "would overwrite. Choose another folder with --warehouse."
                )
            return None
        try:
            stamp = json.loads(self._stamp.read_bytes())
            version, contents = int(stamp["format_version"]), stamp.get("contents")
        except (ValueError, KeyError, TypeError):
            raise Refusal(f"{self._stamp} is damaged. Restore it from a backup.") from None
        if version > FORMAT_VERSION:
            raise Refusal(
                f"{self.path} has format version {version}, and this vouch reads up to "
                f"{FORMAT_VERSION}. Upgrade vouch."
            )
        return contents if contents in ("demo", "project") else "deliveries"

    def target(self) -> Target | None:
        """Where the builds of another project are made."""
        stamped = self._stamped().get("target")
        return Target(**stamped) if stamped else None

    def recipient(self) -> str | None:
        """The name of the project whose deliveries these are, unless that is vouch's own."""
        return self._stamped().get("recipient")

    def note_recipient(self, name: str | None, folder: Path) -> None:
        if name or self.recipient():
            self._restamp(recipient=name)
            self.note_place("project_folder", folder if name else None)

    def is_on_server(self) -> bool:
        """Whether the publication and the history are in PostgreSQL, and not in this folder."""
        return bool((target := self.target()) and target.engine == "postgres")

    def place_of(self, part: Place) -> Path | None:
        """Where that project's folder or its DuckDB file was at the last build."""
        stamped = self._stamped().get(part)
        return self.path / stamped if stamped else None

    def note_place(self, part: Place, path: Path | None) -> None:
        """As seen from here, so that the project can move with its warehouse."""
        self._restamp(**{str(part): path and os.path.relpath(path, self.path)})

    def payload_days(self) -> int | None:
        """For how long quarantine keeps a row's text. None, the default, is for ever.

        Losing the settings must not bring expired text back, so the stamp has the last value.
        """
        if not self._settings.exists():
            return self._stamped().get("quarantine_payload_days")
        from vouch.core.settings import read_warehouse_settings

        return read_warehouse_settings(self._settings).quarantine_payload_days

    def claim(self, wanted: Contents) -> None:
        """Stamp the folder, unless that would mix the demo with a user's data."""
        held = self.contents()
        if held not in (None, wanted) and any(self.raw.glob("[0-9]*")):
            remedy = "Add --demo, or choose" if held == "demo" else "Choose"
            raise Refusal(
                f"{self.path} holds {'the demo' if held == 'demo' else 'your deliveries'}, and the "
                f"demo never shares a warehouse. {remedy} another folder with --warehouse."
            )
        self._restamp(
            format_version=FORMAT_VERSION,
            contents=wanted,
            quarantine_payload_days=self.payload_days(),
        )
        self.dbt_files.mkdir(files.PRIVATE_FOLDER, exist_ok=True)

    def claim_for(self, target: Target) -> None:
        """Stamp the folder as one target's, so that no other's rows reach its analysts."""
        if self.contents() not in (None, "project"):
            raise self.taken_by(self.recipient() or "vouch's own project", target)
        if self.target() != target and (self.history.exists() or self.published.exists()):
            raise self.taken_by(self.target(), target)
        self._restamp(
            format_version=FORMAT_VERSION,
            contents="project",
            target=vars(target),
            quarantine_payload_days=self.payload_days(),
        )

    def taken_by(self, holder: object, other: object) -> Refusal:
        return Refusal(
            f"{self.path} belongs to {holder}, and this is {other}. Each needs a folder of its "
            "own: choose one with --warehouse."
        )

    def expect(self, *state: Path) -> None:
        """Those of these files that exist are from now on missed when they do not."""
        names = {str(path.relative_to(self.path)) for path in state if path.exists()}
        self._restamp(files=sorted({*self._stamped().get("files", ()), *names}))

    def is_lost(self, file: Path) -> bool:
        expected = str(file.relative_to(self.path)) in self._stamped().get("files", ())
        return expected and not file.exists()

    def _stamped(self) -> dict[str, Any]:
        is_readable = self.is_stamped() and self.contents()
        return dict(json.loads(self._stamp.read_bytes())) if is_readable else {}

    def _restamp(self, **entries: object) -> None:
        if (stamp := self._stamped() | entries) != self._stamped():
            files.write_text(self._stamp, json.dumps(stamp) + "\n")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The operating system drops the lock when its holder dies."""
        import filelock

        self.contents()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise Refusal(
                f"Another vouch command is running in {self.path}. Try again when it has ended."
            ) from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty private folder on the warehouse's own disk, so that a rename is atomic."""
        folder = self.in_progress
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(files.PRIVATE_FOLDER)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
