"""The project that `vouch add` writes into, which need not exist yet."""

import os
from dataclasses import dataclass
from pathlib import Path

from vouch.core import project_files
from vouch.core.errors import Refusal
from vouch.core.project import DELIVERIES, Project
from vouch.dbt_bridge import package
from vouch.loading.catalog import Table, read_tables
from vouch.present import scaffold
from vouch.workflows.init import vendoring

_KEPT_IF_THERE = (".gitignore", ".sqlfluff", ".sqlfluffignore")


@dataclass(frozen=True)
class Destination:
    path: Path
    project: Project | None

    @classmethod
    def at(cls, folder: Path | None) -> "Destination":
        if folder and not (folder / "dbt_project.yml").is_file():
            if folder.exists() and not folder.is_dir():
                raise Refusal(f"{folder} is a file. Give --project-dir a folder.")
            return cls(folder.resolve(), None)
        project = Project.at(folder)
        is_here = Path.cwd().is_relative_to(project.path) or "DBT_PROJECT_DIR" in os.environ
        if not (folder or is_here):
            raise Refusal(
                "There is no dbt project here. Give --project-dir a new folder, and vouch "
                "creates one in it."
            )
        if not project.takes_deliveries:
            raise Refusal(
                f"{project.path} reads its sources from its own database: it does not set the "
                f"variable {DELIVERIES}. Give --project-dir a new folder, and vouch creates a "
                "project for the files in it."
            )
        return cls(project.path, project)

    @property
    def has_demo(self) -> bool:
        return bool(self.project and self.project.is_vouch)

    def tables(self) -> list[Table]:
        return read_tables(self.path) if self.project else []

    def names(self) -> set[str]:
        """The tables whose mart would have the name of a model that exists."""
        models = (path.stem for path in (self.path / "models").rglob("*.sql"))
        return {name[len("fct_") :] for name in models if name.startswith(("fct_", "dim_"))}

    def refuse_taken(self, domain: str) -> None:
        folders = [self.path / "models" / layer / domain for layer in ("staging", "marts")]
        if any(t.domain == domain for t in self.tables()) or any(any(f.glob("*")) for f in folders):
            raise Refusal(
                f"{self.path} has the domain {domain} already, and vouch never overwrites a file. "
                f"Give another --domain, or delete {folders[0]} and {folders[1]} to start again."
            )

    def write(self, domain: str, models: dict[Path, str], notes: list[str]) -> list[Path]:
        files = models if self.project else self._new_project(domain, notes) | models
        project_files.create_all({self.path / name: text for name, text in files.items()})
        if not self.project:
            package.link(Project(self.path))
        return list(files)

    def _new_project(self, domain: str, notes: list[str]) -> dict[Path, str]:
        files = scaffold.project_files(f"{domain}_warehouse", package.COPY)
        for name in map(Path, _KEPT_IF_THERE):
            if (self.path / name).exists():
                notes.append(f"{name} was there already. vouch's own has:\n{files.pop(name)}")
        copy = vendoring.wanted_files().items()
        return files | {package.COPY / name: text.decode() for name, text in copy}
