from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from vouch.analysis.coverage import Coverage, Judge, changed_since
from vouch.cli.answer import Answer
from vouch.core.checks import BASES, SCOPES
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.runner import Dbt
from vouch.present.terminal import table


def run(options: Namespace) -> Answer:
    project = Project.at(options.project_dir)
    with TemporaryDirectory() as output:
        Dbt(project, Path(output), options.target).run("parse")
        graph = Graph.read(Path(output) / "target")
    graph.own_packages |= _enclosing_projects(project)
    judge = Judge(graph)
    models, sources = judge.models(), judge.source_gaps()
    if not (models or sources):
        raise Refusal(f"{project.path} has no model or source to judge.")
    if options.state:
        before = Graph.read(options.state)
        before.own_packages |= graph.own_packages
        models = changed_since(before, graph, models)
        earlier = Judge(before).source_gaps()
        sources = {name: gaps for name, gaps in sources.items() if gaps != earlier.get(name)}

    gaps = {model.name: model.gaps for model in models.values()} | sources
    listed = [f"  {name}: {gap}" for name, found in gaps.items() for gap in found]
    unreviewed = sum(not model.review for model in models.values())
    closing = [
        f"{len(models)} models, {unreviewed} without a plausibility review.",
        f"{len(listed)} gap(s):" if listed else "No gaps.",
        *listed,
    ]
    document = {
        "models": [vars(model) for model in models.values()],
        "sources": [{"name": name, "gaps": found} for name, found in sources.items()],
    }
    sections = ["\n".join(_describe(model)) for model in models.values()]
    return Answer("\n\n".join([*sections, "\n".join(closing)]), document, 1 if listed else 0)


def _enclosing_projects(project: Project) -> set[str]:
    """A package's integration_tests folder exists to test the package around it."""
    found = (folder / "dbt_project.yml" for folder in project.path.parents)
    return {yaml.safe_load(file.read_bytes())["name"] for file in found if file.is_file()}


def _describe(model: Coverage) -> Iterator[str]:
    def cell(scope: str, basis: str) -> str:
        is_excused = model.not_applicable.keys() & {scope, basis, f"{scope}/{basis}"}
        return str(model.matrix[scope][basis] or ("n/a" if is_excused else "."))

    yield model.name
    yield table([["", *BASES], *([f"  {s}", *(cell(s, b) for b in BASES)] for s in SCOPES)])
    for name, reason in model.not_applicable.items():
        yield f"  not applicable, {name}: {reason}"
    if model.review:
        yield f"  reviewed by {model.review['by']} on {model.review['date']}"
