"""A dbt project on disk: this one, or anyone's."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs

from vouch.core.errors import Refusal

_PACKAGE = Path(__file__).resolve().parents[1]
# The copy inside an installed wheel, else the checkout that this file belongs to.
OWN = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]
DELIVERIES = "vouch_takes_deliveries"
"""The variable by which a project says that its sources are loaded from files."""


@dataclass(frozen=True)
class Project:
    path: Path
    profiles: Path | None = None

    @classmethod
    def at(cls, folder: Path | None, profiles: Path | None = None) -> "Project":
        """The project in the folder. With none: the one that dbt finds from here, or vouch's."""
        around = (f for f in (Path.cwd(), *Path.cwd().parents) if (f / "dbt_project.yml").is_file())
        path = Path(folder or os.environ.get("DBT_PROJECT_DIR") or next(around, OWN)).resolve()
        if not (path / "dbt_project.yml").is_file():
            raise Refusal(f"{path} is not a dbt project: it has no dbt_project.yml.")
        return cls(path, profiles)

    @property
    def is_vouch(self) -> bool:
        """Whether this is vouch's own project, or a changed copy of it."""
        return (self.path / "macros" / "warehouse" / "raw.sql").is_file()

    @cached_property
    def takes_deliveries(self) -> bool:
        """Whether vouch loads its sources from files, and builds it in a warehouse of its own."""
        # Copies of vouch's own project are older than the variable.
        return self.is_vouch or self._variables().get(DELIVERIES) is True

    @property
    def name(self) -> str:
        return str(self._settings().get("name"))

    def _variables(self) -> dict[str, Any]:
        # Most projects lack the word, and their commands start faster without a YAML parser.
        is_named = DELIVERIES.encode() in (self.path / "dbt_project.yml").read_bytes()
        variables = self._settings().get("vars") if is_named else None
        return variables if isinstance(variables, dict) else {}

    def _settings(self) -> dict[str, Any]:
        from vouch.core.project_files import read
        from vouch.core.yaml_edits import settings_in

        return settings_in(self.path / "dbt_project.yml", read(self.path / "dbt_project.yml"))

    def profiles_folder(self) -> Path:
        """Where dbt would look if it were run in the project, or else from here."""
        if stated := self.profiles or os.environ.get("DBT_PROFILES_DIR"):
            return Path(stated).resolve()
        folders = (self.path, Path.cwd())
        return next((f for f in folders if (f / "profiles.yml").is_file()), Path.home() / ".dbt")

    def cache(self, *purpose: object) -> Path:
        """Nothing is written into a project."""
        return cache_folder(self.path, purpose)


def cache_folder(*purpose: object) -> Path:
    """A private folder for what can be made again."""
    key = hashlib.sha256(repr(purpose).encode()).hexdigest()[:16]
    try:
        root = platformdirs.user_cache_path("vouch", ensure_exists=True)
        (root / key).mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{error}. Set XDG_CACHE_HOME to a folder that you can write.") from None
    return root / key
