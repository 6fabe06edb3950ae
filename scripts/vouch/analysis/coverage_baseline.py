"""The gaps that a project had when it began to mind them. They do not fail, and none is added."""

from collections.abc import Iterable
from pathlib import Path

import yaml

from vouch.analysis.coverage import Gap
from vouch.core import project_files
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.yaml_edits import settings_in

FILE = "coverage_baseline.yml"
_HEADER = "# The gaps that `vouch coverage` lets pass. It deletes closed ones, and adds none.\n"

Baseline = set[tuple[str, str]]
"""Each gap's relation and requirement."""


def path_in(project: Project) -> Path:
    return project.path / FILE


def keys(gaps: Iterable[Gap]) -> Baseline:
    return {gap.key for gap in gaps}


def read(file: Path) -> Baseline | None:
    if not file.exists():
        return None
    baseline = set()
    for relation, requirements in settings_in(file, project_files.read(file)).items():
        if not (isinstance(requirements, list) and all(isinstance(r, str) for r in requirements)):
            raise Refusal(f"In {file}, `{relation}` must have a list, such as [owner, row_count].")
        baseline |= {(str(relation), requirement) for requirement in requirements}
    return baseline


def write(file: Path, baseline: Baseline) -> None:
    """A line for each relation. The file stays when it is empty, so that it cannot fill again."""
    relations: dict[str, list[str]] = {}
    for relation, requirement in sorted(baseline):
        relations.setdefault(relation, []).append(requirement)
    lines = yaml.safe_dump(relations, default_flow_style=None, allow_unicode=True, width=1000)
    project_files.write(file, _HEADER + lines)
