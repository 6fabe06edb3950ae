"""Chooses among a table's laws, by injecting faults and seeing which law is the first to notice."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

from vouch.analysis.prove.faults import Fault
from vouch.analysis.prove.injection import Injector
from vouch.analysis.prove.relations import Probe, Relation, counting
from vouch.analysis.suggest.breaches import Breaches
from vouch.analysis.suggest.catalogue import tables_of
from vouch.analysis.suggest.laws import find_laws
from vouch.analysis.suggest.spelling import check_name, merged, merges_under
from vouch.core.checks import Check
from vouch.core.suggestions import Law

_ROWS_TRIED = 3
_COMPARED_AT_ONCE = 8
_OF_SEVERAL_ROWS = {"unique_key", "in_sequence", "row_count", "same_rows", "reconciles"}
_SAME_ON_ANY_ROW = {
    "required",
    "not_null",
    "unique",
    "unique_key",
    "in_set",
    "matches",
    "same_rows",
}


@dataclass(frozen=True)
class Outcome:
    fault: Fault
    catchers: list[Law | Probe | None]
    """For each row that the fault was tried on: the first law or existing check that noticed."""


@dataclass(eq=False)
class _LawProbe(Probe):
    """A wide table has hundreds of laws, and each is run only for the faults that concern it."""

    sees_rows: bool = False

    def may_see(self, relation: Relation, column: str | None) -> bool:
        return column in self.check.columns if column else self.sees_rows


class Adviser:
    def __init__(self, whole: Injector, relations: Collection[Relation], clock: datetime) -> None:
        """`whole` holds all the data, on which each law must hold."""
        tables = tables_of(whole.lineage, whole.scratch, relations)
        self.studies = find_laws(whole.scratch, tables, clock)
        self._breaches = Breaches(whole.scratch.engine, {t.name: t for t in tables}, clock)
        self._relations = {relation.name: relation for relation in whole.lineage.relations}
        self._taken = {check.check_name for check in whole.lineage.graph.checks}

    def against(
        self, injector: Injector, relation: Relation, existing: Sequence[Probe]
    ) -> list[Outcome]:
        """Every fault. A law gets credit only for what the existing checks let through."""
        return self._outcomes(injector, relation, existing, None, _ROWS_TRIED)

    def for_survivors(
        self, injector: Injector, relation: Relation, faults: Sequence[Fault]
    ) -> list[Outcome]:
        return self._outcomes(injector, relation, [], faults, 1)

    def _outcomes(
        self,
        injector: Injector,
        relation: Relation,
        existing: Sequence[Probe],
        faults: Sequence[Fault] | None,
        rows: int,
    ) -> list[Outcome]:
        study = self.studies[relation.name]
        laws = {probe: law for law in study.laws for probe in self._probes(law, study.key)}
        found = injector.first_catchers(
            relation, [*existing, *laws], faults, rows, lambda p: p.check.kind in _SAME_ON_ANY_ROW
        )
        useful = {probe for _, probes in found for probe in probes}
        chosen = dict.fromkeys(law for probe, law in laws.items() if probe in useful)
        checks = {merges_under(law): self._with_free_name(law) for law in merged(chosen)}
        by_probe: dict[Probe | None, Law] = {
            probe: checks[merges_under(law)] for probe, law in laws.items() if probe in useful
        }
        return [
            Outcome(fault, [by_probe.get(probe, probe) for probe in probes])
            for fault, probes in found
        ]

    def _probes(self, law: Law, key: tuple[str, ...]) -> Iterator[Probe]:
        reads = [self._relations[name] for name in (law.table, law.parent) if name]
        covers = ["uniqueness"] if law.kind == "key" else []
        for part in _in_parts(law, key):
            check = Check(
                law.name, law.table, kind=law.test, scope="row", columns=part.columns, covers=covers
            )
            plain = counting(check, self._breaches.query(part, selected="1"), reads)
            sees_rows = law.test in _OF_SEVERAL_ROWS or not set(key).isdisjoint(law.columns)
            yield _LawProbe(**vars(plain), sees_rows=sees_rows)

    def _with_free_name(self, law: Law) -> Law:
        renamed = (replace(law, name=f"{law.name}_{number}") for number in count(2))
        while check_name(law) in self._taken:
            law = next(renamed)
        self._taken.add(check_name(law))
        return law


def _in_parts(law: Law, key: tuple[str, ...]) -> Iterator[Law]:
    """A fault in one column need not be looked for in all the others that are compared."""
    if law.test != "same_rows":
        yield law
        return
    given = law.arguments["columns"]
    pairs = dict(
        zip(law.columns, given.values() if isinstance(given, dict) else given, strict=True)
    )
    for start in range(0, len(law.columns), _COMPARED_AT_ONCE):
        wanted = {*key, *law.columns[start : start + _COMPARED_AT_ONCE]}
        part = {name: original for name, original in pairs.items() if name in wanted}
        yield replace(law, columns=tuple(part), arguments={**law.arguments, "columns": part})
