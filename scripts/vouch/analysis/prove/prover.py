"""Tries every fault and fixture, and says what each check came to."""

from contextlib import ExitStack, chdir, closing
from functools import partial
from operator import methodcaller

from vouch.analysis.fixtures import Fixture, read_fixtures
from vouch.analysis.prove.comparisons import prove_comparisons
from vouch.analysis.prove.faults import Fault
from vouch.analysis.prove.injection import Injection, Injector
from vouch.analysis.prove.pool import Pool
from vouch.analysis.prove.relations import Lineage, Probe, Relation
from vouch.analysis.suggest.advice import Adviser
from vouch.analysis.suggest.spelling import as_yaml
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.proofs import FaultResult, Proof, ProofStatus
from vouch.core.suggestions import Law
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.compiler import compile_project
from vouch.dbt_bridge.reshaping import recompiling
from vouch.dbt_bridge.runner import Dbt, Invocation


def prove(invocation: Invocation, seed: int) -> tuple[list[Proof], list[FaultResult]]:
    fixtures = read_fixtures(invocation.dbt.project.path.glob("tests/fixtures/**/*.yml"))
    prover = Prover(invocation.dbt, compile_project(invocation, with_models=True), fixtures, seed)
    with chdir(invocation.dbt.home), prover.open_databases:
        return prover.run(), [injection.result() for injection in prover.injections]


class Prover:
    def __init__(self, dbt: Dbt, compiled: Compiled, fixtures: list[Fixture], seed: int) -> None:
        self.dbt, self.compiled, self.fixtures, self.seed = dbt, compiled, fixtures, seed
        self.open_databases = ExitStack()
        self.lineage = Lineage(compiled)
        self.probes = self.lineage.probes()
        self.proofs: dict[Probe, Proof] = {}
        self.injections: list[Injection] = []
        declared = {check.check_name for check in compiled.graph.checks}
        for fixture in fixtures:
            if fixture.check not in declared:
                raise Refusal(f"{fixture.place} is for {fixture.check}, which is not a check.")

    def run(self) -> list[Proof]:
        whole = self._injector(sample=False)
        # It is closed before the samples are, since its threads use them.
        with closing(Pool(partial(self._injector, sample=True))) as pool:
            sampling = pool.start(lambda small: (small, list(map(small.baseline, self.probes))))
            for probe in self.probes:
                if whole.baseline(probe).status == "error":
                    self._settle(probe, "error", whole.baseline(probe).message)
            self.play_fixtures(whole)
            comparisons = list(prove_comparisons(self.compiled, whole.scratch))

            small, _ = sampling.result()
            # A check that fails only because rows were left out is tried on the full data instead.
            upset = [
                p
                for p in self.probes
                if small.sampled and small.baseline(p).status != whole.baseline(p).status
            ]
            say(f"Injecting faults{' into a sample' if small.sampled else ''}")
            self._inject_everywhere(pool, [probe for probe in self.probes if probe not in upset])
            # The others would meet the same rows on the full data as they have in the sample.
            differing = {*upset, *(p for p in self.probes if not small.sampled.isdisjoint(p.sees))}
            self._follow_up(whole, upset, differing)
            self._credit(self.injections)

            advising = pool.start(partial(self._advise, whole))
            self._escalate(pool, set(self.probes) - set(upset))
            advising.result()
        self._reshape(small, set(self.probes) - set(upset))
        for relation in self.lineage.relations:
            if pending := self._pending(relation, differing):
                self._credit(whole.escalate(relation, pending, was_injected=False))
        self._reshape(whole, differing)

        for probe in self.probes:
            self._settle(probe, "unproved", "No fault made it fail.")
        return [self.proofs[probe] for probe in self.probes] + comparisons

    def play_fixtures(self, injector: Injector) -> None:
        """One fixture that goes wrong makes its check an error, whatever else proves it."""
        played = [
            (p, f, injector.play(f, p))
            for f in self.fixtures
            for p in self.probes
            if p.name == f.check
        ]
        for probe, fixture, problem in sorted(played, key=lambda entry: not entry[2]):
            self._settle(
                probe, "error" if problem else "proved", problem or f"fixture {fixture.place}"
            )

    def _inject_everywhere(self, pool: Pool, probes: list[Probe]) -> None:
        started = [
            pool.start(methodcaller("inject", relation, probes))
            for relation in self.lineage.relations
            if relation.is_mart or any(relation in probe.sees for probe in probes)
        ]
        self.injections = [injection for found in started for injection in found.result()]

    def _follow_up(self, whole: Injector, upset: list[Probe], differing: set[Probe]) -> None:
        """A mart's survivors meet its own tests on all the data."""
        for mart in (relation for relation in self.lineage.relations if relation.is_mart):
            survivors = [i for i in self.injections if i.relation is mart and not i.caught_by]
            own = [p for p in self.probes if p.check.relation == mart.name and p not in upset]
            probes = [p for p in upset + own if p in differing and mart in p.sees]
            if survivors and probes:
                whole.follow_up(mart, survivors, probes)

    def _escalate(self, pool: Pool, probes: set[Probe]) -> None:
        """Credit goes to the relations in their order, however the threads take turns."""

        def escalate(relation: Relation, small: Injector) -> list[Injection]:
            pending = self._pending(relation, probes)
            return small.escalate(relation, pending, was_injected=True) if pending else []

        for found in [pool.start(partial(escalate, r)) for r in self.lineage.relations]:
            self._credit(found.result())

    def _advise(self, whole: Injector, small: Injector) -> None:
        """Each survivor in a mart gets the law that `vouch suggest` would set against it."""
        survivors: dict[Relation, dict[Fault, Injection]] = {}
        for injection in self.injections:
            if injection.relation.is_mart and not injection.caught_by:
                survivors.setdefault(injection.relation, {})[injection.fault] = injection
        if not survivors:
            return
        adviser = Adviser(whole, survivors, read_clock(self.compiled.as_of))
        for mart, injections in survivors.items():
            for outcome in adviser.for_survivors(small, mart, list(injections)):
                if isinstance(law := outcome.catchers[0], Law):
                    injections[outcome.fault].suggestion = f"- {as_yaml(law)}"

    def _reshape(self, injector: Injector, probes: set[Probe]) -> None:
        if probes <= self.proofs.keys():
            return
        with recompiling(self.dbt, self.compiled) as recompile:
            for relation in self.lineage.relations:
                pending = self._pending(relation, probes)
                if tests := [p for p in pending if p.test.id and relation in p.reads]:
                    for probe, fault in injector.reshape(relation, tests, recompile).items():
                        place = _place(relation, fault.column)
                        self._settle(probe, "proved", f"{fault.name} in {place}")

    def _pending(self, relation: Relation, among: set[Probe]) -> list[Probe]:
        unsettled = (p for p in self.probes if p in among and p not in self.proofs)
        return [probe for probe in unsettled if relation in probe.sees]

    def _injector(self, *, sample: bool) -> Injector:
        injector = Injector(self.compiled, self.lineage, self.probes, self.seed, sample=sample)
        self.open_databases.callback(injector.close)
        return injector

    def _credit(self, injections: list[Injection]) -> None:
        for injection in injections:
            fault = injection.fault
            place = _place(injection.relation, fault.column)
            for probe in injection.caught_by:
                self._settle(probe, "proved", f"{fault.name} in {place}, on {fault.reach}")

    def _settle(self, probe: Probe, status: ProofStatus, evidence: str) -> None:
        self.proofs.setdefault(probe, Proof(probe.name, probe.check.relation, status, evidence))


def _place(relation: Relation, column: str | None) -> str:
    return f"{relation.name}.{column}" if column else relation.name
