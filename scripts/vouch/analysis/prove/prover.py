"""Tries every fault and fixture, and says what each check came to."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from dataclasses import dataclass
from typing import Literal

from vouch.analysis.fixtures import Fixture, read_fixtures
from vouch.analysis.prove.relations import Lineage, Probe, Relation
from vouch.analysis.prove.trial import Attempt, Trial
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.dbt_bridge.compiler import Compiled, compile_project
from vouch.dbt_bridge.runner import Invocation

Status = Literal["proved", "unproved", "error"]


@dataclass(frozen=True)
class Proof:
    check_name: str
    relation: str
    status: Status
    evidence: str
    """The fault or fixture that proved it, or the error."""


def prove(invocation: Invocation, seed: int) -> tuple[list[Proof], list[Attempt]]:
    fixtures = read_fixtures(invocation.dbt.project.path.glob("tests/fixtures/**/*.yml"))
    prover = Prover(compile_project(invocation, with_models=True), fixtures, seed)
    with chdir(invocation.dbt.home):
        return prover.run(), prover.attempts


class Prover:
    def __init__(self, compiled: Compiled, fixtures: list[Fixture], seed: int) -> None:
        self.compiled, self.fixtures, self.seed = compiled, fixtures, seed
        self.lineage = Lineage(compiled)
        self.probes = self.lineage.probes()
        self.proofs: dict[Probe, Proof] = {}
        self.attempts: list[Attempt] = []
        declared = {check.check_name for check in compiled.graph.checks}
        for fixture in fixtures:
            if fixture.check not in declared:
                raise Refusal(f"{fixture.place} is for {fixture.check}, which is not a check.")

    def run(self) -> list[Proof]:
        whole = self._trial(sample=False)
        for probe in self.probes:
            if whole.baseline(probe).status == "error":
                self._settle(probe, "error", whole.baseline(probe).message)
        self.play_fixtures(whole)

        small = self._trial(sample=True)
        # A check that fails only because rows were left out is tried on the full data instead.
        upset = [
            p
            for p in self.probes
            if small.is_sample and small.baseline(p).status != whole.baseline(p).status
        ]
        say(f"Injecting faults{' into a sample' if small.is_sample else ''}")
        self._attack(small, [probe for probe in self.probes if probe not in upset])
        for attempt in self.attempts:
            if attempt.relation.is_mart and not attempt.caught_by:
                attempt.caught_by = whole.retry(attempt, upset)
        self._credit(self.attempts)

        for trial, left_out in [(small, upset), (whole, [])][: 1 + small.is_sample]:
            for relation in self.lineage.relations:
                pending = [
                    p
                    for p in self.probes
                    if p not in self.proofs and p not in left_out and relation in p.sees
                ]
                self._credit(trial.press(relation, pending) if pending else [])
        for probe in self.probes:
            self._settle(probe, "unproved", "No fault made it fail.")
        return [self.proofs[probe] for probe in self.probes]

    def play_fixtures(self, trial: Trial) -> None:
        """One fixture that goes wrong makes its check an error, whatever else proves it."""
        played = [
            (p, f, trial.play(f, p))
            for f in self.fixtures
            for p in self.probes
            if p.name == f.check
        ]
        for probe, fixture, problem in sorted(played, key=lambda entry: not entry[2]):
            self._settle(
                probe, "error" if problem else "proved", problem or f"fixture {fixture.place}"
            )

    def _attack(self, first: Trial, probes: list[Probe]) -> None:
        """Each thread has a scratch database of its own."""
        spare, own = [first], threading.local()

        def attack(relation: Relation) -> list[Attempt]:
            if not hasattr(own, "trial"):
                try:
                    own.trial = spare.pop()
                except IndexError:
                    own.trial = self._trial(sample=True)
            return list(own.trial.attack(relation, probes))

        watched = [
            r for r in self.lineage.relations if r.is_mart or any(r in p.sees for p in probes)
        ]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            self.attempts = [attempt for found in pool.map(attack, watched) for attempt in found]

    def _trial(self, *, sample: bool) -> Trial:
        return Trial(self.compiled, self.lineage, self.probes, self.seed, sample=sample)

    def _credit(self, attempts: list[Attempt]) -> None:
        for attempt in attempts:
            fault = attempt.fault
            place = ".".join(filter(None, [attempt.relation.name, fault.column]))
            for probe in attempt.caught_by:
                self._settle(probe, "proved", f"{fault.name} in {place}, on {fault.reach}")

    def _settle(self, probe: Probe, status: Status, evidence: str) -> None:
        self.proofs.setdefault(probe, Proof(probe.name, probe.check.relation, status, evidence))
