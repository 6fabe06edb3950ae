"""The project's own copy of the package, which is committed with it."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from vouch import __version__
from vouch.core import project_files
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.dbt_bridge import package

_ADDED = {
    "README.md": (
        "This is the dbt package vouch. Commit it, and do not edit it: `vouch init` wrote it, and\n"
        "replaces it when the command is upgraded.\n"
    ),
    ".sqlfluffignore": "*\n",
}


def refuse_to_overwrite(project: Project) -> None:
    copy = project.path / package.COPY
    version = package.version_in(copy)
    if copy.is_symlink() or (not version and package.files_in(copy)):
        raise Refusal(f"{copy} is not a copy that `vouch init` made. Rename it.")
    if version and _numbers(version) > _numbers(__version__):
        raise Refusal(
            f"The project has version {version} of the package, and this command is "
            f"{__version__}. Upgrade the command."
        )


def wanted_files() -> dict[Path, bytes]:
    added = {Path(name): text.encode() for name, text in _ADDED.items()}
    return package.files_in(package.SOURCE) | added


def copy_and_install(project: Project) -> Iterator[str]:
    """Make the copy the command's own, and clear away any other that dbt would read instead."""
    copy, place = project.path / package.COPY, package.installed(project)
    had, wanted, version = package.files_in(copy), wanted_files(), package.version_in(copy)
    # dbt_project.yml marks the folder as vouch's, so a copy that is cut short must have it.
    for name in sorted(wanted, key=lambda name: name.name != "dbt_project.yml"):
        if had.get(name) != wanted[name]:
            project_files.write(copy / name, wanted[name].decode())
    for name in had.keys() - wanted.keys():
        (copy / name).unlink()
    if not had:
        yield f"Copied the package, version {__version__}, to {package.COPY}/. Commit it."
    elif had != wanted:
        yield f"Replaced version {version} in {package.COPY}/ with this command's, {__version__}."
    if not place.is_symlink() and package.version_in(place) and package.files_in(place) != wanted:
        shutil.rmtree(place)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
