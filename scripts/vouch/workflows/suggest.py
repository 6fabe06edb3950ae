"""`vouch suggest`: learn laws from what is built, and with --write add them to the project."""

import os
from pathlib import Path

from vouch.analysis.suggest.properties import edits_for
from vouch.analysis.suggest.suggester import suggest
from vouch.core import project_files
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.project import Project
from vouch.core.suggestions import Advised
from vouch.dbt_bridge import package
from vouch.workflows.init import initialise
from vouch.workflows.locate import open_built


def suggest_checks(location: Location, *, write: bool) -> Advised:
    with open_built(location, as_built=True) as built:
        project = built.invocation.dbt.project
        if write and project.path.is_relative_to(_installed_command()):
            raise Refusal("--write changes a project's files. Name yours with --project-dir.")
        advice, notes = suggest(built.invocation)
    if versioned := [one.model for one in advice if one.suggestions and one.file.is_versioned]:
        notes.append(
            f"Add these by hand, to the version that they are for: {', '.join(versioned)}."
        )
    lacks_package = _lacks_package(project)
    if not write:
        return Advised(advice, notes, lacks_package)

    # Worked out first, so that a file which cannot be edited leaves the project as it was.
    edits = edits_for(project, advice)
    files = [edit.path for edit in edits]
    if edits and lacks_package:
        done = initialise(project, with_workflow=False)
        changed = ", ".join(_relative(project, edit.path) for edit in done.edits)
        notes.append(
            f"The tests need the package, so this did what `vouch init` does, in {changed}."
        )
        notes += done.steps + done.notes
    for edit in edits:
        project_files.write(edit.path, edit.after)
    return Advised(advice, notes, lacks_package, [_relative(project, path) for path in files])


def _lacks_package(project: Project) -> bool:
    return not project.is_vouch and not package.declaration(project)


def _relative(project: Project, path: Path) -> str:
    return Path(os.path.relpath(path, project.path)).as_posix()


def _installed_command() -> Path:
    """An installed wheel keeps its own copy of vouch's project in here."""
    return Path(__file__).resolve().parents[1]
