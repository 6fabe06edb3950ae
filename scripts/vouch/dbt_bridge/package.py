"""The package in an adopter's project: whether it is declared, installed and hooked in."""

import os
import re
from pathlib import Path
from typing import Any

from vouch import __version__
from vouch.core import project_files
from vouch.core.errors import Refusal
from vouch.core.project import OWN, Project
from vouch.core.yaml_edits import as_list, settings_in

SOURCE = OWN / "macros" / "vouch"
COPY = "vouch_package"
"""The folder in which a project keeps its copy, so that a clone needs no network for it."""
HOOKS = {"on-run-start": "vouch.open_quality()", "on-run-end": "vouch.record_quality(results)"}


def require(project: Project) -> None:
    """Refuse a project that this command cannot gate. Its copy is installed if it is not."""
    link(project)
    place = installed(project)
    if not place.is_dir():
        remedy = "dbt deps" if declaration(project) else "vouch init"
        raise Refusal(f"The package vouch is not installed in {project.path}. Run `{remedy}`.")
    if missing := missing_hooks(project):
        raise Refusal(f"dbt_project.yml lacks vouch's {' and '.join(missing)}. Run `vouch init`.")
    if (version := version_in(place)) != __version__:
        raise Refusal(
            f"The project has version {version} of the package, and this command is {__version__}. "
            "Run `vouch init`, which says how to bring them together."
        )
    # Two commits of one version may differ, and the command relies on its own macros.
    if is_copy(declaration(project)) and not files_in(SOURCE).items() <= files_in(place).items():
        raise Refusal(f"{COPY}/ is not this command's package. Run `vouch init` to replace it.")


def link(project: Project) -> bool:
    """Install the project's copy as `dbt deps` would, leaving other packages alone.

    Returns whether there was anything to do.
    """
    place, copy = installed(project), project.path / COPY
    if not (is_copy(declaration(project)) and copy.is_dir()):
        return False
    if place.resolve() == copy.resolve() or (place.is_dir() and not place.is_symlink()):
        return False
    with project_files.ordinary_modes():
        place.parent.mkdir(parents=True, exist_ok=True)
    place.unlink(missing_ok=True)
    place.symlink_to(os.path.relpath(copy, place.parent.resolve()), target_is_directory=True)
    return True


def read_settings(path: Path) -> dict[str, Any]:
    return settings_in(path, project_files.read(path))


def folders(project: Project, setting: str, default: str) -> list[Path]:
    """The folders that a setting of dbt_project.yml names."""
    stated = read_settings(project.path / "dbt_project.yml").get(setting) or default
    return [project.path / _rendered(str(folder)) for folder in as_list(stated)]


def installed(project: Project) -> Path:
    return folders(project, "packages-install-path", "dbt_packages")[0] / "vouch"


def version_in(package: Path) -> str | None:
    """None unless the folder holds vouch."""
    settings = read_settings(package / "dbt_project.yml")
    return str(settings.get("version")) if settings.get("name") == "vouch" else None


def files_in(package: Path) -> dict[Path, bytes]:
    """A checkout that changed their line ends has not changed them."""
    return {
        path.relative_to(package): path.read_bytes().replace(b"\r\n", b"\n")
        for path in package.rglob("*")
        if path.is_file() and path.suffix in (".sql", ".yml", ".md", "")
    }


def packages_file(project: Project) -> Path:
    """dbt reads packages from one of two files, and refuses a project that has them in both."""
    dependencies = project.path / "dependencies.yml"
    has_them = "packages" in read_settings(dependencies)
    return dependencies if has_them else project.path / "packages.yml"


def declared(project: Project) -> list[dict[str, Any]]:
    file = packages_file(project)
    packages = read_settings(file).get("packages") or []
    if not (isinstance(packages, list) and all(isinstance(entry, dict) for entry in packages)):
        raise Refusal(f"`packages` in {file} must be a list, with entries such as `- local: …`.")
    return packages


def declaration(project: Project) -> dict[str, Any] | None:
    """The project's entry for vouch, wherever that takes it from."""
    return next((entry for entry in declared(project) if _is_vouch(project, entry)), None)


def is_copy(entry: dict[str, Any] | None) -> bool:
    return entry is not None and Path(str(entry.get("local"))) == Path(COPY)


def missing_hooks(project: Project) -> list[str]:
    """A hook may call vouch itself, or through a macro of the project's."""
    settings = read_settings(project.path / "dbt_project.yml")
    missing = [key for key, call in HOOKS.items() if not _calls(as_list(settings.get(key)), call)]
    macros = list(own_macros(project).values()) if missing else []
    return [key for key in missing if not (settings.get(key) and _calls(macros, HOOKS[key]))]


def own_macros(project: Project) -> dict[Path, str]:
    return {
        path: project_files.read(path)
        for folder in folders(project, "macro-paths", "macros")
        for path in sorted(folder.rglob("*.sql"))
    }


def target_types(project: Project) -> set[str]:
    """Those that the project's profile spells out. The profile may be on another machine."""
    name = str(read_settings(project.path / "dbt_project.yml").get("profile"))
    try:
        outputs = read_settings(project.profiles_folder() / "profiles.yml")[name]["outputs"]
        return {output["type"] for output in outputs.values() if output["type"].isidentifier()}
    except (Refusal, KeyError, TypeError, AttributeError):
        # A parser's message would quote the file, which holds passwords.
        return set()


def knows(engine: str) -> bool:
    return (SOURCE / "engines" / f"{engine}.sql").is_file()


def lock_hash(file: Path, packages: list[dict[str, Any]]) -> str | None:
    """What `dbt deps` compares with package-lock.yml, or None if it depends on what is not set."""
    from dbt.config.project import package_config_from_data
    from dbt.task.deps import _create_sha1_hash
    from dbt_common.exceptions import DbtBaseException

    stated = {"packages": packages}
    try:
        rendered = _renderer().render_packages({"packages": list(map(dict, packages))}, file.name)
        return str(_create_sha1_hash(package_config_from_data(rendered, stated).packages))
    except DbtBaseException:
        return None


def _is_vouch(project: Project, entry: dict[str, Any]) -> bool:
    if "local" in entry:
        folder = str(entry["local"])
        try:
            return is_copy(entry) or bool(version_in(project.path / _rendered(folder)))
        except Refusal:
            return "vouch" in folder.lower()
    origins = (value for key, value in entry.items() if key != "revision")
    return any(re.search(r"(^|[/_-])vouch(\.git)?/?$", str(value)) for value in origins)


def _calls(templates: list[Any], call: str) -> bool:
    code = re.sub(r"\{#.*?#\}", "", "\n".join(map(str, templates)), flags=re.DOTALL)
    return call.partition("(")[0] in code


def _rendered(setting: str) -> str:
    if "{" not in setting:
        return setting
    from dbt_common.exceptions import DbtBaseException

    try:
        return str(_renderer().render_value(setting))
    except DbtBaseException as error:
        raise Refusal(f"dbt cannot work out the setting {setting}:\n{error}") from None


def _renderer() -> Any:
    from dbt.config.renderer import DbtProjectYamlRenderer
    from dbt_common.context import set_invocation_context

    set_invocation_context(os.environ)
    return DbtProjectYamlRenderer()
