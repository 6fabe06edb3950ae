"""The GitHub workflow that runs the merge gate on an adopter's pull requests."""

import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from vouch.core.project import Project
from vouch.core.project_files import Edit, read

_TEMPLATE = Path(__file__).with_name("vouch.yml")


def workflow_file(project: Project) -> Path:
    return _repository(project) / ".github" / "workflows" / _TEMPLATE.name


def add_workflow(project: Project) -> Iterator[Edit]:
    """Once written, the workflow is the user's to edit."""
    if not workflow_file(project).exists():
        folder = project.path.relative_to(_repository(project)).as_posix()
        text = read(_TEMPLATE).replace("PROJECT_FOLDER", json.dumps(folder, ensure_ascii=False))
        yield Edit(workflow_file(project), "", text.replace("ORIGIN", json.dumps(_origin())))


def _repository(project: Project) -> Path:
    folders = (project.path, *project.path.parents)
    return next((folder for folder in folders if (folder / ".git").exists()), project.path)


def _origin() -> str:
    """Where this command was installed from, if a runner can install it from there too."""
    found = metadata.distributions(name="dbt-vouch")
    origin = json.loads(next((d.read_text("direct_url.json") for d in found), None) or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if commit and url.startswith("https://") and "@" not in url:
        return f"git+{url}@{commit}"
    return "${{ vars.VOUCH_URL }}"
