"""`vouch build`: load, build, gate, publish."""

import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from vouch.catalog import Table, read_tables
from vouch.clock import stamp
from vouch.dbt_runner import Dbt, building_past_failures
from vouch.errors import Refusal
from vouch.outcome import Outcome, read_outcome
from vouch.progress import count_nodes, say
from vouch.publish import hand_over
from vouch.raw_zone import LoadReport, RawZone
from vouch.sql import connect
from vouch.warehouse import Warehouse


@dataclass(frozen=True)
class Build:
    project: Path
    warehouse: Warehouse
    now: datetime
    data: Path | None = None
    demo: bool = False
    target: str | None = None

    def run(self) -> Outcome:
        if not (self.data or self.demo or self.warehouse.contents()):
            raise self._nothing_loaded()
        tables = read_tables(self.project)
        with self.warehouse.locked():
            self.warehouse.claim("demo" if self.demo else "deliveries")
            with self.warehouse.scratch() as scratch:
                # Views remember their database's name, so it is built under its final one.
                database = scratch / self.warehouse.work.name
                if self.warehouse.history.exists():
                    shutil.copyfile(self.warehouse.history, database)
                raw = RawZone(self.warehouse.raw, tables)
                self._refuse_backward_clock(raw, database)
                self._load(raw)
                domains = self._open_raw(raw, tables, database)
                self._run_dbt(database, absent={table.domain for table in tables} - domains)
                outcome = read_outcome(database)
                hand_over(database, self.warehouse, passed=outcome.verdict == "passed")
        return outcome

    def _refuse_backward_clock(self, raw: RawZone, database: Path) -> None:
        moments = [delivery.loaded_at for delivery in raw.deliveries()]
        if database.exists():
            with connect(database) as connection:
                runs = connection.execute("select max(run_at) from quality.runs").fetchall()
            moments.append(runs[0][0].replace(tzinfo=UTC))
        if moments and self.now < max(moments):
            raise Refusal(
                f"The clock reads {stamp(self.now)}, but this warehouse was last used at "
                f"{stamp(max(moments))}. Correct the clock or --as-of: time cannot run backwards."
            )

    def _load(self, raw: RawZone) -> None:
        folder = self.project / "seeds" / "demo" if self.demo else self.data
        if folder is None:
            return
        say("Loading the demo's seeds" if self.demo else f"Loading {folder}")
        report = raw.load(folder, self.now)
        if self.demo and len(raw.deliveries()) > 1:
            # Edited seeds replace the demo. They are not a second delivery.
            shutil.rmtree(self.warehouse.raw)
            report = raw.load(folder, self.now)
        _announce(report)

    def _open_raw(self, raw: RawZone, tables: list[Table], database: Path) -> set[str]:
        """Give dbt the raw tables of each domain that has data, and name those domains."""
        loaded = {file.table for delivery in raw.deliveries() for file in delivery.files}
        domains = {table.domain for table in tables if table.name in loaded}
        if not domains:
            raise self._nothing_loaded()
        with connect(database) as connection:
            present = [table for table in tables if table.domain in domains]
            RawZone(self.warehouse.raw, present).create_views(connection, "raw")
        return domains

    def _run_dbt(self, database: Path, absent: set[str]) -> None:
        say("Building and checking")
        waivers = self.warehouse.waivers
        environment = {
            "VOUCH_DATABASE": str(database),
            "VOUCH_AS_OF": stamp(self.now),
            "VOUCH_WAIVERS": str(waivers) if waivers.exists() else "",
        }
        dbt = Dbt(self.project, self.warehouse.dbt_files, self.target, environment)
        # Unit tests judge the models' logic, not the data: `dbt build` runs them.
        selection = ["--exclude-resource-type", "unit_test"]
        for domain in sorted(absent):
            selection += ["--exclude", f"tag:{domain}"]
        with building_past_failures():
            run = dbt.run("build", *selection, on_node=count_nodes)
        for result in run.results:
            if result.node.resource_type == "operation" and result.status != "success":
                raise Refusal(f"The build could not be recorded:\n{result.message}")

    def _nothing_loaded(self) -> Refusal:
        return Refusal(
            f"Nothing is loaded in {self.warehouse.path}. Give --data DIR, or try --demo."
        )


def _announce(report: LoadReport) -> None:
    if report.delivery:
        files = report.delivery.files
        rows = sum(file.rows for file in files)
        say(f"  delivery {report.delivery.number}: {rows:,} rows from {len(files)} file(s)")
    if report.unchanged:
        say(f"  already current: {', '.join(report.unchanged)}")
    for note in report.notes:
        say(f"  {note}")
