"""Turns the laws of new tables into the rules of their staging models."""

from collections.abc import Mapping
from dataclasses import replace

from vouch.analysis.suggest.laws import named
from vouch.analysis.suggest.spelling import as_rule, merged
from vouch.core.drafts import Draft, Rule
from vouch.core.suggestions import Law, Study

_UNATTENDED = (
    "required", "reference", "list", "format", "sign", "identity", "condition", "order", "horizon",
)  # fmt: skip
"""Nobody reads these before they judge rows, so bounds that a business can outgrow are left out."""


class RuleBook:
    def __init__(self, tables: Mapping[str, str]) -> None:
        """`tables` gives the table of each staging model."""
        self.tables = tables
        self.parents: dict[str, set[str]] = {model: set() for model in tables}

    def with_rules(self, draft: Draft, study: Study) -> Draft:
        """A law that a few rows break is a rule too. It flags them, and holds nothing back."""
        laws = merged(law for law in study.laws if self._is_wanted(law, draft, study))
        # A few blanks are a fault in an id, an amount or the event's time, and elsewhere usual.
        vital = {study.event_time, *(f.name for f in draft.fields if f.is_id or f.currency)}
        near = [
            each.law
            for each in study.near_laws
            if self._is_wanted(each.law, draft, study)
            and (each.law.kind != "required" or each.law.columns[0] in vital)
        ]
        broken = {n.law.statement: n.failing for n in study.near_laws}
        listed = {law.columns for law in laws if law.kind == "list"}
        laws = [law for law in laws if law.kind != "format" or law.columns not in listed]
        rules, parents = [], {}
        for law in named([*laws, *near]):
            if law.parent:
                if self._descends(law.parent, draft.staging):
                    continue
                self.parents[draft.staging].add(law.parent)
                parents[law.columns[0]] = self.tables[law.parent]
            call = as_rule(replace(law, name=f"{draft.name}_{law.name}"), **_reason(law))
            requires = law.columns if law.kind == "required" else ()
            rules.append(Rule(call, law.statement, broken.get(law.statement, 0), requires))
        return replace(draft, rules=rules, parents=parents)

    def _is_wanted(self, law: Law, draft: Draft, study: Study) -> bool:
        # A file that ends at some date may lack a whole stage of its rows' life.
        is_unfinished = law.kind == "list" and law.columns[0] in study.stages
        is_guarded = law.kind == "required" and law.columns[0] in draft.key
        # That a text starts with a letter or a digit is no law of a name or a title.
        is_vague = law.kind == "format" and law.arguments.get("pattern", "").endswith(".*")
        return law.kind in _UNATTENDED and not (is_unfinished or is_guarded or is_vague)

    def _descends(self, model: str, ancestor: str) -> bool:
        """dbt cannot build two models that refer to each other."""
        return model == ancestor or any(self._descends(p, ancestor) for p in self.parents[model])


def _reason(law: Law) -> dict[str, str]:
    """The reason that a rule infers would name every required column, and none of a condition."""
    if law.test == "holds":
        return {"reason": f"INCONSISTENT_{law.columns[0].upper()}"}
    return {"reason": "MISSING_VALUE"} if law.test == "required" and law.columns[1:] else {}
