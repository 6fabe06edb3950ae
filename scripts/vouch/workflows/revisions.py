"""Reads the two revisions of a review, and gives its sandbox their data."""

from pathlib import Path

from vouch.core.clock import read_clock, stamp
from vouch.core.errors import Refusal
from vouch.core.location import Location, as_arguments
from vouch.core.progress import say
from vouch.core.project import Project
from vouch.dbt_bridge import package
from vouch.dbt_bridge.review.revision import ReviewDbt, Revision
from vouch.dbt_bridge.review.sandbox import Sandbox
from vouch.engines.duckdb import connect
from vouch.workflows.checkout import base_commit, check_out


class Revisions:
    def __init__(
        self, location: Location, base: str | None, data: Path | None, place: Sandbox
    ) -> None:
        self.project = Project.at(location.project_dir, location.profiles_dir)
        self._target, self._data, self._place = location.target, data, place
        self._commit = base_commit(self.project, base) if base else None
        if data and not self.project.takes_deliveries:
            raise Refusal(
                f"{self.project.path} reads its sources from its own database, and so does the "
                "gate. --data is for a project that vouch loads files into."
            )
        if self.project.takes_deliveries and not (data or self.project.is_vouch):
            raise Refusal(f"{self.project.path} reads its sources from files. Give --data DIR.")
        self._now = read_clock(location.as_of, demo=self.project.is_vouch and not data)
        self._environment: dict[str, str] = {}
        if self.project.takes_deliveries:
            self._environment["VOUCH_AS_OF"] = stamp(self._now)
        if data:
            # It also switches the demo's seeds off.
            self._environment["VOUCH_DATABASE"] = "review.duckdb"
        clock = {"vouch_as_of": stamp(self._now)} if location.as_of else {}
        self.variables = as_arguments({**location.variables(), **clock})

    def head(self) -> Revision:
        say("Reading the change")
        package.link(self.project)
        return Revision.parse(self._dbt(self.project, "head"), self.variables)

    def base(self) -> Revision | None:
        """None if none was asked for, or the project did not exist then."""
        folder = self._place.folder / "checkout"
        if not (checkout := self._commit and check_out(self.project, self._commit, folder)):
            return None
        say("Reading the base")
        dbt = self._dbt(checkout.project, "base")
        if checkout.needs_deps:
            dbt.install_packages()
        return Revision.parse(dbt, self.variables)

    def open_sandbox(self, head: Revision) -> set[str]:
        """Returns the domains that have no data. Files or seeds go into an empty database."""
        self._place.open(head, is_empty=self.project.takes_deliveries)
        return self._load(self._data) if self._data else set()

    def _dbt(self, project: Project, side: str) -> ReviewDbt:
        output = self._place.folder / side
        return ReviewDbt(project, output, self._target, self._environment, start=self.project.path)

    def _load(self, data: Path) -> set[str]:
        from vouch.loading.catalog import read_tables
        from vouch.loading.raw_zone import RawZone
        from vouch.workflows.warehouse_dbt import absent_domains, present_tables

        say(f"Loading {data}")
        raw = RawZone(self._place.folder / "raw", read_tables(self.project.path))
        raw.load(data, self._now)
        timeline = raw.timeline()
        assert isinstance(self._place.database, Path)
        with connect(self._place.database) as connection:
            raw.views(timeline, self._now).create(connection, "raw", present_tables(timeline))
        return absent_domains(timeline)
