"""The project as it was at another commit, in a folder of its own."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.dbt_bridge import package


@dataclass(frozen=True)
class Checkout:
    project: Project
    needs_deps: bool
    """It asks for other packages than those that are installed for the change."""


def base_commit(project: Project, revision: str) -> str:
    """Where the change left `revision`. What was added there since is not the change's doing."""
    commit = _git(
        project.path, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
    )
    try:
        return _git(project.path, "merge-base", commit, "HEAD")
    except Refusal:
        return commit


def check_out(project: Project, commit: str, folder: Path) -> Checkout | None:
    """None if the project did not exist then. The repository is only read."""
    root = Path(_git(project.path, "rev-parse", "--show-toplevel")).resolve()
    index = {"GIT_INDEX_FILE": str(folder.with_suffix(".index"))}
    _git(root, "-c", "core.sparseCheckout=false", "read-tree", commit, **index)

    def restore(path: Path) -> Path:
        """Where a folder of the repository lies in the checkout."""
        inside = path.relative_to(root)
        files = _git(root, "--literal-pathspecs", "ls-files", "-z", "--", str(inside), **index)
        options = ["--force", "-z", "--stdin", f"--prefix={folder}/"]
        _git(root, "checkout-index", *options, given=files, **index)
        return folder / inside

    place = restore(project.path)
    if not (place / "dbt_project.yml").is_file():
        return None
    base = Project(place, project.profiles_folder())
    installed = package.installed(base).parent
    if not installed.is_relative_to(folder):
        return Checkout(base, needs_deps=False)
    installed.mkdir(parents=True, exist_ok=True)

    local = {}
    for entry in (entry for entry in package.declared(base) if "local" in entry):
        path = (project.path / str(entry["local"])).resolve()
        then = restore(path) if path.is_relative_to(root) else path
        # One that git does not hold, such as a submodule, is taken as it is now.
        then = then if (then / "dbt_project.yml").is_file() else path
        local[package.read_settings(then / "dbt_project.yml").get("name", path.name)] = then
    needs_deps = _asks_for_others(base, project)
    own = {_local_name(project, entry) for entry in package.declared(project) if "local" in entry}
    others = {p.name: p for p in package.installed(project).parent.glob("*/") if p.name not in own}
    for name, path in (local if needs_deps else others | local).items():
        if not (installed / name).exists():
            (installed / name).unlink(missing_ok=True)
            (installed / name).symlink_to(path, target_is_directory=True)
    return Checkout(base, needs_deps and bool(_remote(package.declared(base))))


def _local_name(project: Project, entry: dict[str, Any]) -> str | None:
    return package.read_settings(project.path / str(entry["local"]) / "dbt_project.yml").get("name")


def _asks_for_others(base: Project, head: Project) -> bool:
    """A lock file that git does not hold is only the change's, and so says nothing."""
    locks = [
        package.read_settings(p.path / "package-lock.yml").get("packages") for p in (base, head)
    ]
    is_locked_otherwise = locks[0] and _remote(locks[0]) != _remote(locks[1] or [])
    return bool(is_locked_otherwise) or _remote(package.declared(base)) != _remote(
        package.declared(head)
    )


def _remote(packages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [entry for entry in packages if "local" not in entry]


def _git(folder: Path, *arguments: str, given: str = "", **environment: str) -> str:
    done = subprocess.run(
        ["git", "-C", folder, *arguments],
        input=os.fsencode(given),
        env=os.environ | environment,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise Refusal(f"git {' '.join(arguments)}: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")
