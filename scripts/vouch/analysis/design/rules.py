"""Turns the laws of new tables into the rules of their staging models.

Nobody reads these before they judge rows, so what a business can outgrow is left out.
"""

from collections.abc import Mapping
from dataclasses import replace

from vouch.analysis.design import vocabulary
from vouch.analysis.suggest.laws import named
from vouch.analysis.suggest.spelling import as_rule, merged
from vouch.core.drafts import Draft, Rule
from vouch.core.sql import identifier
from vouch.core.suggestions import Law, NearLaw, Study
from vouch.engines.session import Session

_LASTING = ("reference", "sign", "identity", "condition", "order", "horizon")


class RuleBook:
    def __init__(self, session: Session, tables: Mapping[str, str]) -> None:
        """`tables` gives the table of each staging model, whose rows the session has."""
        self.session, self.tables = session, tables
        self.parents: dict[str, set[str]] = {model: set() for model in tables}

    def with_rules(self, draft: Draft, study: Study) -> Draft:
        """A law that a few rows break is a rule too. It flags them, and holds nothing back."""
        laws = merged(law for law in study.laws if self._will_last(law, draft, study))
        listed = {law.columns for law in laws if law.kind == "list"}
        laws = [law for law in laws if law.kind != "format" or law.columns not in listed]
        laws += [
            near.law
            for near in study.near_laws
            if self._is_a_fault(near, draft, study) and self._will_last(near.law, draft, study)
        ]
        broken = {near.law.statement: near.failing for near in study.near_laws}
        rules, parents = [], {}
        for law in named(laws):
            if law.parent:
                if self._descends(law.parent, draft.staging):
                    continue
                self.parents[draft.staging].add(law.parent)
                parents[law.columns[0]] = self.tables[law.parent]
            call = as_rule(replace(law, name=f"{draft.name}_{law.name}"), **_reason(law))
            requires = law.columns if law.kind == "required" else ()
            rules.append(Rule(call, law.statement, broken.get(law.statement, 0), requires))
        return replace(draft, rules=rules, parents=parents)

    def _will_last(self, law: Law, draft: Draft, study: Study) -> bool:
        if law.kind == "required":
            # The key has a rule of its own.
            return law.columns[0] not in draft.key
        if law.kind == "format":
            # That a text starts with a letter or a digit is no law of a name or a title.
            return not law.arguments.get("pattern", "").endswith(".*")
        if law.kind == "list":
            return self._is_closed(law.columns[0], draft, study)
        return law.kind in _LASTING

    def _is_a_fault(self, near: NearLaw, draft: Draft, study: Study) -> bool:
        """Whether the few rows that break it are bad, and not merely rare."""
        kind, column = near.law.kind, next(iter(near.law.columns), "")
        if kind == "list":
            return column not in study.stages
        if kind == "condition" and near.law.arguments["expression"].endswith("is not null"):
            # A condition that most blanks break does not say when a value may be blank.
            blanks = (
                f"select count(*) - count({identifier(column)}) from {identifier(draft.staging)}"
            )
            kind = "required" if 2 * near.failing > self.session.value(blanks) else kind
        vital = (field.name for field in draft.fields if field.is_id or field.currency)
        return kind != "required" or column in (study.event_time, *vital)

    def _is_closed(self, column: str, draft: Draft, study: Study) -> bool:
        """A file may end before some values begin, if it is sorted by them or by a time."""
        is_dated = any(
            law.kind == "required" and law.columns == (study.event_time,) for law in study.laws
        )
        if column in study.stages and not is_dated:
            return False
        if vocabulary.is_place(column, [field.name for field in draft.fields]):
            return False
        value = identifier(column)
        changes, uncommon = self.session.execute(f"""
            select count_if(value <> previous), count(value) - max(copies)
            from (
                select
                    {value} as value,
                    lag({value}) over (order by _row_id) as previous,
                    count({value}) over (partition by {value}) as copies
                from {identifier(draft.staging)}
            )
        """).tuples[0]
        return bool(10 * changes > uncommon)

    def _descends(self, model: str, ancestor: str) -> bool:
        """dbt cannot build two models that refer to each other."""
        return model == ancestor or any(self._descends(p, ancestor) for p in self.parents[model])


def _reason(law: Law) -> dict[str, str]:
    """The reason that a rule infers would name every required column, and none of a condition."""
    if law.test == "holds":
        return {"reason": f"INCONSISTENT_{law.columns[0].upper()}"}
    return {"reason": "MISSING_VALUE"} if law.test == "required" and law.columns[1:] else {}
