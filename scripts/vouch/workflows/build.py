"""`vouch build`, for every project: load, build, judge, publish, report, notify."""

import shutil
from dataclasses import replace

from vouch.core.checks import Verdict
from vouch.core.errors import Refusal
from vouch.core.outcome import Built
from vouch.core.progress import say
from vouch.loading.raw_zone import LoadReport
from vouch.present.figures import counted
from vouch.present.notify import notify
from vouch.quality.builds import record_builds
from vouch.quality.outcome import read_outcome
from vouch.quality.unjudged import read_unjudged
from vouch.workflows.areas import project, work_file
from vouch.workflows.areas.base import Request
from vouch.workflows.report import warehouse_page
from vouch.workflows.state import State
from vouch.workflows.warehouse_dbt import opened


class Build(Request):
    def run(self) -> Built:
        warehouse, kind = self.warehouse, work_file if self.project.takes_deliveries else project
        kind.require(self)
        with opened(warehouse):
            state = State.read(warehouse, self.project)
            if losses := state.losses(accept_lost_history=self.new_history):
                raise Refusal("\n".join(losses))
            with warehouse.scratch() as scratch:
                # Views remember their database's name, so the work file has its final one.
                work = scratch / warehouse.work.name
                with kind.open_area(self, state, work) as area:
                    state = self._load(state)
                    area.build(state)
                    outcome, unjudged = read_outcome(work), read_unjudged(work)
                    passed, timeline = outcome.verdict is Verdict.PASSED, state.timeline
                    record_builds(work, state.builds, timeline.last_number, timeline.withdrawn)
                    report = warehouse_page(work, state, is_published=passed)
                    area.hand_over(report, passed=passed)
            warehouse.expect(warehouse.history, warehouse.waivers)
            notify(outcome, warehouse)
        held = [] if passed else timeline.held(state.builds)
        return Built(outcome, area.published_in(), unjudged, held)

    def _load(self, state: State) -> State:
        raw, folder = state.raw, self.project.path / "seeds" / "demo" if self.demo else self.data
        if not folder:
            return state
        say("Loading the demo's seeds" if self.demo else f"Loading {folder}")
        report = raw.load(folder, self.now, is_delta=self.is_delta)
        if self.demo and len(raw.numbers()) > 1:
            # Edited seeds replace the demo. They are not a second delivery.
            shutil.rmtree(self.warehouse.raw)
            report = raw.load(folder, self.now)
        _announce(report)
        return replace(state, timeline=raw.timeline()) if report.delivery else state


def _announce(report: LoadReport) -> None:
    if report.delivery:
        files = report.delivery.files
        rows = counted(sum(file.rows for file in files), "row")
        say(f"  delivery {report.delivery.number}: {rows} from {counted(len(files), 'file')}")
    if report.unchanged:
        say(f"  already current: {', '.join(report.unchanged)}")
    for note in report.notes:
        say(f"  {note}")
