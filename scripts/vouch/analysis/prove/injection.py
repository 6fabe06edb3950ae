"""Injects faults and fixtures into one scratch database, and runs the checks on them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from vouch.analysis.fixtures import Fixture
from vouch.analysis.prove.faults import Fault, Faults
from vouch.analysis.prove.relations import Lineage, Probe, Relation
from vouch.analysis.prove.reshaping import Reshaping, reshapings
from vouch.analysis.prove.sample import shrink
from vouch.analysis.prove.scratch import open_scratch
from vouch.analysis.sql_text import inserted_into
from vouch.core.proofs import FaultResult
from vouch.core.sql import Row
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.executor import judge_answer
from vouch.dbt_bridge.plan import DbtResult, Test
from vouch.dbt_bridge.reshaping import Recompile
from vouch.engines.session import SqlError

_MOST_TOGETHER = 50
Flags = dict[str, tuple[int, ...]]
"""The counts of each model's flags, for as long as the data stays as it is."""


@dataclass
class Injection:
    relation: Relation
    fault: Fault
    caught_by: list[Probe]
    suggestion: str | None = None

    def result(self) -> FaultResult:
        return FaultResult(
            relation=self.relation.name,
            is_mart=self.relation.is_mart,
            column=self.fault.column,
            role=self.fault.role,
            fault=self.fault.name,
            caught_by=[probe.name for probe in self.caught_by],
            suggestion=None if self.caught_by else self.suggestion,
        )


class Injector:
    def __init__(
        self, compiled: Compiled, lineage: Lineage, probes: list[Probe], seed: int, *, sample: bool
    ) -> None:
        self.lineage, self.probes, self.seed = lineage, probes, seed
        self.scratch = open_scratch(compiled, lineage.relations, threads=1 if sample else 2)
        self.sampled = shrink(self.scratch, lineage.in_build_order()) if sample else set()
        """The relations that do not hold all their rows."""
        for table in {table for sql in compiled.history for table in inserted_into(sql)}:
            with suppress(SqlError):
                self.scratch.replace(table)
        for statements in compiled.history:
            with suppress(SqlError):
                self.scratch.execute(statements)
        self.baselines: dict[Probe, DbtResult] = {}
        self._baseline_flags: Flags = {}
        self.baseline_rows: Callable[[Probe], list[Row]] = cache(self._rows)

    def baseline(self, probe: Probe) -> DbtResult:
        """Its verdict on the untouched data."""
        if probe not in self.baselines:
            verdict = self._verdict(probe, self._baseline_flags)
            # The error may be that of another rule of its model.
            is_unsure = probe.all_flags and verdict.status == "error"
            self.baselines[probe] = self._verdict(probe) if is_unsure else verdict
        return self.baselines[probe]

    def inject(self, relation: Relation, probes: list[Probe]) -> list[Injection]:
        """Each realistic fault, against every check that can see it."""
        injections = []
        for faults, readers in self._open(relation, probes):
            for fault in faults.realistic():
                caught = self._try(
                    faults, fault, [p for p in readers if p.may_see(relation, fault.column)]
                )
                if caught is not None:
                    injections.append(Injection(relation, fault, caught))
        return injections

    def follow_up(
        self, relation: Relation, survivors: list[Injection], probes: list[Probe]
    ) -> None:
        """Tries the faults that survived in a sample again here, on all the data."""
        for faults, readers in self._open(relation, probes):
            for survivor in survivors:
                seeing = [p for p in readers if p.may_see(relation, survivor.fault.column)]
                if seeing:
                    survivor.caught_by = self._try(faults, survivor.fault, seeing) or []

    def first_catchers(
        self,
        relation: Relation,
        probes: list[Probe],
        given: Sequence[Fault] | None,
        rows: int,
        is_sure: Callable[[Probe], bool],
    ) -> list[tuple[Fault, list[Probe | None]]]:
        """For each fault and each of the rows that it is tried on, the first check to notice.

        One row is enough where that check `is_sure` to notice on any.
        """
        found = []
        for faults, readers in self._open(relation, probes):
            for fault in faults.realistic() if given is None else given:
                seeing = [p for p in readers if p.may_see(relation, fault.column)]
                catchers: list[Probe | None] = []
                for row in range(rows if seeing and fault.reach == "one row" else 1):
                    caught = self._try(faults, fault, seeing, row=row, only_first=True)
                    if caught is not None:
                        catchers.append(caught[0] if caught else None)
                    if caught is None or any(map(is_sure, caught)):
                        break
                found += [(fault, catchers)] if catchers else []
        return found

    def escalate(
        self, relation: Relation, probes: list[Probe], *, was_injected: bool
    ) -> list[Injection]:
        """Ever wider faults, until each of these checks has failed once.

        Where the relation `was_injected`, they have already let the realistic faults through.
        """
        injections = []
        for faults, readers in self._open(relation, probes, invent=True):
            is_tried = was_injected and not faults.are_on_invented_rows
            for fault in [*([] if is_tried else faults.realistic()), *faults.sweeping()]:
                seeing = [p for p in readers if p.may_see(relation, fault.column)]
                if seeing and (caught := self._try(faults, fault, seeing)):
                    injections.append(Injection(relation, fault, caught))
                    readers = [probe for probe in readers if probe not in caught]
        return injections

    def reshape(
        self, relation: Relation, probes: list[Probe], recompile: Recompile
    ) -> dict[Probe, Reshaping]:
        """For each check, the first change of the columns that makes it fail."""
        caught = {}
        for faults, readers in self._open(relation, probes):
            for probe in readers:
                test: Test | None = probe.test
                for reshaping in reshapings(probe, faults.columns):
                    # One that did not ask for the columns will not ask next time either.
                    test = test and recompile(probe.test, relation.nodes[0], reshaping.changes)
                    if not (test or probe.may_see_columns):
                        break
                    if self._notices(probe, test or probe.test, relation, reshaping):
                        caught[probe] = reshaping
                        break
        return caught

    def play(self, fixture: Fixture, probe: Probe) -> str | None:
        """What is wrong, if the check does not fail on exactly the fixture's findings.

        A table that the check reads is empty unless the fixture gives it rows.
        """
        with self.scratch.undone():
            try:
                given = {self._named(name, probe): rows for name, rows in fixture.given.items()}
                views = {view for view in probe.sees if view.is_view and view not in given}
                for relation in set(probe.sees) - views:
                    self.scratch.replace(relation.sql, f"select * from {relation.sql} limit 0")
                for relation, rows in given.items():
                    rows.fitted(self.scratch, relation.sql).plant(self.scratch, relation.sql)
                mismatch = fixture.mismatch(self._rows(probe))
            except (SqlError, LookupError) as error:
                return f"{fixture.place}: {error}"
            is_failing = _fails(probe, self._verdict(probe))
        return mismatch or (
            None if is_failing else f"{fixture.place}: the check does not fail on it."
        )

    def close(self) -> None:
        self.scratch.close()

    def _named(self, name: str, probe: Probe) -> Relation:
        for relation in probe.sees:
            if relation.answers_to(name):
                return relation
        raise LookupError(f"{probe.name} does not read {name}.")

    def _open(
        self, relation: Relation, probes: list[Probe], *, invent: bool = False
    ) -> Iterator[tuple[Faults, list[Probe]]]:
        """Yields once, while the relation can be changed, unless it was not built."""
        columns = self.scratch.built_columns(relation)
        if not columns:
            return
        readers = [p for p in probes if relation in p.sees and self.baseline(p).status != "error"]
        for probe in filter(self._is_lone_finding, readers):
            self.baseline_rows(probe)
        with self.scratch.writable(relation):
            watching = [probe for probe in [*self.probes, *probes] if relation in probe.sees]
            faults = Faults(relation, columns, watching, self.scratch.row_id)
            if invent and not self.scratch.value(f"select count(*) from {relation.sql}"):
                faults.are_on_invented_rows = True
                with suppress(SqlError):
                    self.scratch.execute(faults.invented_rows())
            yield faults, readers
            if faults.are_on_invented_rows:
                self.scratch.execute(f"delete from {relation.sql}")

    def _notices(self, probe: Probe, test: Test, relation: Relation, reshaping: Reshaping) -> bool:
        with suppress(SqlError), self.scratch.undone():
            for change in reshaping.changes:
                self.scratch.change_column(relation.sql, change)
            recompiled = replace(probe, test=test)
            return self._has_noticed(probe, self._verdict(recompiled), recompiled)
        return False

    def _try(
        self,
        faults: Faults,
        fault: Fault,
        probes: list[Probe],
        *,
        row: int = 0,
        only_first: bool = False,
    ) -> list[Probe] | None:
        """The checks that notice the fault, or None if it cannot be put into this table."""
        caught, pending = [], list(probes)
        flags: Flags = {}
        together = [] if only_first else [p for p in probes if not p.all_flags][:_MOST_TOGETHER]
        while True:
            with self.scratch.undone():
                try:
                    if not self.scratch.value(faults.statement(fault, self.seed + row)):
                        return None
                except SqlError:
                    return None
                try:
                    known = self._verdicts(together)
                except SqlError:
                    continue
                finally:
                    together = []
                while pending:
                    probe = pending.pop(0)
                    verdict = known.get(probe) or self._verdict(probe, flags)
                    if verdict.status == "error":
                        # An error is no catch. It ends the transaction, so the fault goes in again.
                        break
                    caught += [probe] if self._has_noticed(probe, verdict) else []
                    if caught and only_first:
                        return caught
            if not pending:
                return caught

    def _has_noticed(
        self, probe: Probe, verdict: DbtResult, recompiled: Probe | None = None
    ) -> bool:
        before = self.baseline(probe)
        if not _fails(probe, verdict):
            return False
        if not _fails(probe, before) or verdict.failures > before.failures:
            return True
        return self._is_lone_finding(probe) and self._rows(
            recompiled or probe
        ) != self.baseline_rows(probe)

    def _is_lone_finding(self, probe: Probe) -> bool:
        """A failing check of one figure gains no finding, but its finding can become another."""
        return probe.check.scope == "aggregate" and self.baseline(probe).failures == 1

    def _verdict(self, probe: Probe, flags: Flags | None = None) -> DbtResult:
        if probe.test.problem:
            return DbtResult("error", message=probe.test.problem)
        try:
            if flags is None or not probe.all_flags:
                return judge_answer(self.scratch.execute(probe.test.statement).tuples, probe.test)
            if probe.all_flags not in flags:
                flags[probe.all_flags] = self.scratch.execute(probe.all_flags).tuples[0]
        except SqlError as error:
            return DbtResult("error", message=str(error))
        broken = flags[probe.all_flags][probe.flag_position]
        return DbtResult("fail" if broken else "pass", broken)

    def _verdicts(self, probes: list[Probe]) -> dict[Probe, DbtResult]:
        """By one query, since on a sample each takes longer to start than to run."""
        if len(probes) < 2:
            return {}
        answers = self.scratch.execute(
            "\nunion all\n".join(
                f"select {n}, found.* from ({probe.test.statement}\n) as found"
                for n, probe in enumerate(probes)
            )
        ).tuples
        return {
            probe: judge_answer([row[1:] for row in answers if row[0] == n], probe.test)
            for n, probe in enumerate(probes)
        }

    def _rows(self, probe: Probe) -> list[Row]:
        return self.scratch.rows(probe.test.query)


def _fails(probe: Probe, verdict: DbtResult) -> bool:
    """Under its own thresholds: a stop must reach its error, and any other check its warning."""
    only_warns = not probe.test.is_error or probe.test.is_held_to_warning
    return verdict.status == "fail" or (
        only_warns and verdict.status == "warn" and verdict.failures > 0
    )
