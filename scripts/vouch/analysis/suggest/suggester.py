"""Works out what `vouch suggest` has to say about each selected model."""

from contextlib import chdir, closing
from dataclasses import replace
from typing import get_args

from vouch.analysis.prove.injection import Injector
from vouch.analysis.prove.relations import Lineage, Probe, Relation
from vouch.analysis.suggest.advice import Adviser, Outcome
from vouch.analysis.suggest.catalogue import ancestors
from vouch.analysis.suggest.spelling import as_yaml, check_name, merged
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.suggestions import Advice, Law, LawKind, ModelFile, NearLaw, Suggestion
from vouch.dbt_bridge.compiler import compile_project
from vouch.dbt_bridge.runner import Invocation


def suggest(invocation: Invocation) -> tuple[list[Advice], list[str]]:
    """The advice, and a note on each selected model that gets none."""
    compiled = compile_project(invocation, with_models=True, selects_models=True)
    lineage = Lineage(compiled)
    probes = lineage.probes()
    selected = [lineage.by_id[id] for id in sorted(compiled.selected & lineage.by_id.keys())]

    def injector(*, sample: bool) -> closing[Injector]:
        return closing(Injector(compiled, lineage, probes, 0, sample=sample))

    with chdir(invocation.dbt.home), injector(sample=False) as whole:
        reasons = _left_out(selected, whole)
        models = [model for model in selected if model not in reasons]
        if not models:
            raise Refusal("\n".join(["There is no model to learn from.", *_notes(reasons)]))
        say(f"Learning from {len(models)} {'model' if len(models) == 1 else 'models'}")
        adviser = Adviser(whole, models, read_clock(compiled.as_of))
        for model in models:
            if problem := adviser.studies[model.name].problem:
                reasons[model] = f"Could not be read ({problem})"
            elif not adviser.studies[model.name].rows:
                reasons[model] = "Without rows"
        say("Injecting faults")
        with injector(sample=True) as small:
            advice = [
                _advice(model, adviser, adviser.against(small, model, _own_first(model, probes)))
                for model in models
                if model not in reasons
            ]
    return sorted(advice, key=lambda one: (one.is_mart, one.model)), _notes(reasons)


def _left_out(selected: list[Relation], whole: Injector) -> dict[Relation, str]:
    lineage = whole.lineage
    gates = {
        lineage.by_id.get(c.unique_id) for c in lineage.graph.checks if c.action == "quarantine"
    }
    before_a_gate = {model for gate in gates if gate for model in (gate, *ancestors(gate))}
    reasons = {}
    for model in selected:
        if model.nodes[-1]["package_name"] != lineage.graph.name:
            reasons[model] = "From an installed package"
        elif not whole.scratch.built_columns(model):
            reasons[model] = "Not built, so run `dbt build` first"
        elif model in before_a_gate and not model.is_mart:
            reasons[model] = "Left alone, since a test would stop the rows that rules quarantine"
    return reasons


def _notes(reasons: dict[Relation, str]) -> list[str]:
    return [
        f"{reason}: {', '.join(model.name for model in reasons if reasons[model] == reason)}."
        for reason in dict.fromkeys(reasons.values())
    ]


def _own_first(model: Relation, probes: list[Probe]) -> list[Probe]:
    return sorted(probes, key=lambda probe: probe.check.relation != model.name)


def _advice(model: Relation, adviser: Adviser, outcomes: list[Outcome]) -> Advice:
    caught: dict[Law, list[tuple[str, str | None]]] = {}
    for outcome in outcomes:
        for law in dict.fromkeys(outcome.catchers):
            if isinstance(law, Law):
                caught.setdefault(law, []).append((outcome.fault.name, outcome.fault.column))
    in_order = sorted(caught, key=lambda law: get_args(LawKind).index(law.kind))
    node, study = model.nodes[-1], adviser.studies[model.name]
    return Advice(
        model=model.name,
        is_mart=model.is_mart,
        file=ModelFile(
            node["name"],
            node["original_file_path"],
            (node.get("patch_path") or "").partition("://")[2],
            is_versioned=bool(node.get("version")),
        ),
        rows=study.rows,
        suggestions=[
            Suggestion(law, check_name(law), f"- {as_yaml(law)}", caught[law]) for law in in_order
        ],
        findings=_grouped(study.near_laws),
        faults=len(outcomes),
        caught_before=sum(isinstance(outcome.catchers[0], Probe) for outcome in outcomes),
        caught_after=sum(outcome.catchers[0] is not None for outcome in outcomes),
    )


def _grouped(near_laws: list[NearLaw]) -> list[NearLaw]:
    """Columns that are empty in the same rows are one finding."""
    groups: dict[object, list[NearLaw]] = {}
    for near in near_laws:
        keys = [[text for text in row.values() if text is not None] for row in near.rows]
        is_gap = near.law.kind == "required" and all(keys)
        groups.setdefault((near.failing, str(keys)) if is_gap else id(near), []).append(near)
    return [
        replace(
            group[0],
            law=merged(near.law for near in group)[0],
            rows=[
                {name: text for row in rows for name, text in row.items()}
                for rows in zip(*(near.rows for near in group), strict=True)
            ],
        )
        for group in groups.values()
    ]
