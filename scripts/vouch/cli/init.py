import os
from argparse import Namespace
from difflib import unified_diff

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.project import Project
from vouch.core.project_files import Edit
from vouch.present.wording import Commands
from vouch.workflows.init import initialise


def run(options: Namespace) -> Answer:
    project = Project.at(options.project_dir)
    done = initialise(project, with_workflow=options.github)
    edits = {os.path.relpath(edit.path, project.path): edit for edit in done.edits}
    changes = [*(_describe(name, edit) for name, edit in edits.items()), *done.steps]
    result = "The project now has vouch." if changes else "The project has vouch. Nothing changed."
    closing = f"{result}\nNext, run `{Commands(location(options).placing).line('build')}`."
    sections = ["\n".join(changes), "\n".join([*done.notes, closing])]
    document = {"files": list(edits), "steps": done.steps, "notes": done.notes}
    return Answer("\n\n".join(filter(None, sections)), document)


def _describe(name: str, edit: Edit) -> str:
    if not edit.before:
        return f"Wrote {name}"
    _, _, *diff = unified_diff(edit.before.splitlines(), edit.after.splitlines(), n=0)
    lines = [f"  {line[0]} {line[1:]}" for line in diff if not line.startswith("@@")]
    return "\n".join([f"Changed {name}", *lines])
