"""Gives a dbt project the package, its hooks and the gate."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vouch.core import project_files, yaml_edits
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.project_files import Edit, line_end, read
from vouch.dbt_bridge import package
from vouch.workflows.init import github, vendoring

_GATE = Path(__file__).with_name("vouch_gate.sql")
_LOCK_HASH = "sha1_hash"


@dataclass(frozen=True)
class Initialised:
    edits: list[Edit]
    steps: list[str]
    """What else was done."""
    notes: list[str]
    """What is left for the user to do or to know."""


def initialise(project: Project, *, with_workflow: bool) -> Initialised:
    """Every edit is worked out before the first is written, so a refusal changes nothing."""
    if not package.read_settings(project.path / "dbt_project.yml").get("name"):
        raise Refusal(f"{project.path} is not a dbt project: its dbt_project.yml has no name.")
    if package.version_in(project.path):
        raise Refusal("Run `vouch init` in your dbt project, or give --project-dir.")
    entry = package.declaration(project)
    keeps_a_copy = entry is None or package.is_copy(entry)
    if keeps_a_copy:
        vendoring.refuse_to_overwrite(project)
    notes = list(_check_engines(project))
    if not package.declared(project):
        notes.append("This is the project's first package, so a fresh clone now needs `dbt deps`.")
    edits = [
        *([] if entry else _declare(project)),
        *_add_hooks(project),
        *_add_gate(project, notes),
        *_ignore(project, notes),
        *(github.add_workflow(project) if with_workflow else []),
    ]

    steps = list(vendoring.copy_and_install(project)) if keeps_a_copy else []
    for edit in edits:
        project_files.write(edit.path, edit.after)
    if package.link(project):
        steps.append(f"Installed the package, as a link to {package.COPY}/.")

    notes += _what_to_install(project)
    if not github.workflow_file(project).exists():
        notes.append("To review each pull request on GitHub, run `vouch init --github`.")
    return Initialised(edits, steps, notes)


def _check_engines(project: Project) -> Iterator[str]:
    """The hooks fail on a database that the package does not know."""
    types = package.target_types(project)
    if unknown := sorted(name for name in types if not package.knows(name)):
        cause = f"The package does not run on {' or '.join(unknown)}, where its hooks would fail."
        if len(unknown) == len(types):
            raise Refusal(f"{cause} Give the profile a DuckDB or PostgreSQL target.")
        yield f"{cause} The profile has such a target."


def _declare(project: Project) -> Iterator[Edit]:
    """A lock that is current stays so. Otherwise `dbt deps` would upgrade every other package."""
    file, entry = package.packages_file(project), f"local: {package.COPY}"
    yield Edit(file, read(file), yaml_edits.append(file, read(file), "packages", entry))

    lock, packages = project.path / "package-lock.yml", package.declared(project)
    old_hash = package.read_settings(lock).get(_LOCK_HASH)
    if old_hash and old_hash == package.lock_hash(file, packages):
        new_hash = package.lock_hash(file, [*packages, {"local": package.COPY}])
        text = yaml_edits.append(lock, read(lock), "packages", f"{{{entry}, name: vouch}}")
        yield Edit(lock, read(lock), text.replace(old_hash, str(new_hash)))


def _add_hooks(project: Project) -> Iterator[Edit]:
    file = project.path / "dbt_project.yml"
    before = after = read(file)
    for key in package.missing_hooks(project):
        after = yaml_edits.append(file, after, key, json.dumps(f"{{{{ {package.HOOKS[key]} }}}}"))
    if after != before:
        yield Edit(file, before, after)


def _add_gate(project: Project, notes: list[str]) -> Iterator[Edit]:
    macros = package.own_macros(project)
    if any("vouch.gated_test_sql" in text for text in macros.values()):
        return
    file = package.folders(project, "macro-paths", "macros")[0] / _GATE.name
    overrides = [p for p, text in macros.items() if re.search(r"macro\s+\w*get_test_sql\b", text)]
    if overrides:
        notes.append(
            f"{overrides[0]} overrides get_test_sql, so it stays. Until it calls "
            "vouch.gated_test_sql, a test that you waive still fails in dbt."
        )
    elif file.exists():
        raise Refusal(f"{file} is in the way of the gate's macro. Rename it.")
    else:
        yield Edit(file, "", read(_GATE))


def _ignore(project: Project, notes: list[str]) -> Iterator[Edit]:
    """Only folders that hold nothing of the user's: git must not lose sight of their files."""
    warehouse, installs = project.path / "warehouse", package.installed(project).parent
    folders = [installs] if installs.is_relative_to(project.path) and not installs.exists() else []
    if any(warehouse.glob("*")) and not any(warehouse.rglob("warehouse.json")):
        notes.append(
            f"{warehouse} holds files of yours. Give every vouch command another folder with "
            "--warehouse, and keep that one out of git."
        )
    else:
        folders.append(warehouse)

    file = project.path / ".gitignore"
    before, ending = read(file), line_end(read(file))
    ignored = {line.strip().strip("/*\ufeff") for line in before.splitlines()}
    names = [folder.relative_to(project.path).as_posix() for folder in folders]
    if added := "".join(f"/{name}/{ending}" for name in names if name not in ignored):
        is_line_open = before and not before.endswith("\n")
        yield Edit(file, before, before + (ending if is_line_open else "") + added)


def _what_to_install(project: Project) -> Iterator[str]:
    place = package.installed(project)
    version = package.version_in(place)
    if sum(path.is_dir() for path in place.parent.glob("*")) < len(package.declared(project)):
        yield "Some of the project's packages are not installed. Run `dbt deps`."
    if version not in (None, package.version_in(package.SOURCE)):
        yield (
            f"{package.packages_file(project).name} installs version {version} of vouch, which is "
            "not this command's. Change its entry and run `dbt deps`, or delete the entry and "
            "run `vouch init` again."
        )
