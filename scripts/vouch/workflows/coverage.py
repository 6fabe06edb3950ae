"""`vouch coverage`: judge a project's models, and set aside the gaps of its baseline."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.analysis import coverage_baseline
from vouch.analysis.coverage import Coverage, Gap, Judge, changed_since
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.project import Project
from vouch.dbt_bridge import package
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.runner import Dbt


@dataclass(frozen=True)
class Covered:
    models: list[Coverage]
    sources: dict[str, list[str]]
    failing: list[Gap]
    """From the one that matters most, as are the tolerated."""
    tolerated: list[Gap]
    has_baseline: bool
    closed: int
    """How many gaps have just left the baseline."""


def measure(location: Location, state: Path | None, *, record: bool) -> Covered:
    project = Project.at(location.project_dir, location.profiles_dir)
    file = coverage_baseline.path_in(project)
    recorded = coverage_baseline.read(file)
    graph = _parse(project, location)
    judge = Judge(graph)
    models, sources = judge.models(), judge.source_gaps()
    if not (models or sources):
        raise Refusal(f"{project.path} has no model or source to judge.")
    gaps = judge.ranked_gaps(models, sources)

    open_now = coverage_baseline.keys(gaps)
    if recorded is None:
        baseline = open_now if record else None
    else:
        # A model that is missing may only be disabled for this target, unless the user says not.
        judged = {*sources, *(model.name for model in models.values())}
        baseline = {key for key in recorded if key in open_now or not (record or key[0] in judged)}
    if baseline is not None and baseline != recorded:
        coverage_baseline.write(file, baseline)

    if state:
        before = Graph.read(state)
        before.own_packages |= graph.own_packages
        models = changed_since(before, graph, models)
        earlier = Judge(before).source_gaps()
        sources = {name: found for name, found in sources.items() if found != earlier.get(name)}
        gaps = judge.ranked_gaps(models, sources)
    excused = baseline or set()
    return Covered(
        list(models.values()),
        sources,
        failing=[gap for gap in gaps if gap.key not in excused],
        tolerated=[gap for gap in gaps if gap.key in excused],
        has_baseline=baseline is not None,
        closed=len((recorded or set()) - excused),
    )


def _parse(project: Project, location: Location) -> Graph:
    variables = ("--vars", location.vars) if location.vars else ()
    # As in a warehouse, where the domains that have no demo are switched on. Nothing opens it.
    environment = {"VOUCH_DATABASE": "work.duckdb"} if project.takes_deliveries else {}
    if project.takes_deliveries:
        package.link(project)
    with TemporaryDirectory() as output:
        Dbt(project, Path(output), location.target, environment).run("parse", *variables)
        graph = Graph.read(Path(output) / "target")
    # A package's integration_tests folder exists to test the package around it.
    around = (package.read_settings(folder / "dbt_project.yml") for folder in project.path.parents)
    graph.own_packages |= {settings["name"] for settings in around if "name" in settings}
    return graph
