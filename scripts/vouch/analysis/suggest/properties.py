"""Works out how the suggested tests go into a project's YAML files."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from vouch.analysis.suggest.spelling import as_test, in_flow
from vouch.core import yaml_edits
from vouch.core.project import Project
from vouch.core.project_files import Edit, read
from vouch.core.suggestions import Advice, Law, ModelFile

_WIDTH = 86
"""Of a test's lines before they are indented."""


def edits_for(project: Project, advice: Sequence[Advice]) -> list[Edit]:
    texts: dict[Path, str] = {}
    has_arguments = _takes_arguments(project)
    for one in advice:
        if one.suggestions and not one.file.is_versioned:
            path = _properties_file(project, one.file)
            tests = [_lines(suggestion.law, has_arguments) for suggestion in one.suggestions]
            texts[path] = yaml_edits.add_tests(
                path, texts.get(path, read(path)), one.file.name, tests
            )
    return [Edit(path, read(path), text) for path, text in texts.items()]


def _properties_file(project: Project, model: ModelFile) -> Path:
    """The one with the model's entry, else the one that its folder shares, else one of its own."""
    if model.properties:
        return project.path / model.properties
    own = (project.path / model.code).with_suffix(".yml")
    for path in (
        [] if own.exists() else sorted([*own.parent.glob("*.yml"), *own.parent.glob("*.yaml")])
    ):
        entries = yaml_edits.as_list(yaml_edits.settings_in(path, read(path)).get("models"))
        if entries and not path.with_suffix(".sql").exists():
            return path
    return own


def _takes_arguments(project: Project) -> bool:
    """A project may have told dbt that a test's arguments stand beside its name."""
    path = project.path / "dbt_project.yml"
    flags = yaml_edits.settings_in(path, read(path)).get("flags") or {}
    return flags.get("require_generic_test_arguments_property") is not False


def _lines(law: Law, has_arguments: bool) -> list[str]:
    """An item of `data_tests`, under a comment that says what it means."""
    ((test, settings),) = as_test(law).items()
    arguments = [in_flow({name: value})[1:-1] for name, value in settings["arguments"].items()]
    if has_arguments:
        one_line = f"arguments: {in_flow(settings['arguments'])}"
        is_short = len(one_line) <= _WIDTH
        arguments = [one_line] if is_short else ["arguments:", *(f"  {a}" for a in arguments)]
    statement = "".join(c if c.isprintable() else " " for c in law.statement)
    comment = textwrap.shorten(f"{statement}.", _WIDTH, placeholder=" ...")
    body = [in_flow({"name": settings["name"]})[1:-1], *arguments]
    return [f"# {comment}", f"- {test}:", *(f"    {line}" for line in body)]
