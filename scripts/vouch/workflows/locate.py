"""Finds what a command works on: a warehouse, or a dbt project's own database."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from vouch.core.clock import read_clock, stamp
from vouch.core.errors import Refusal
from vouch.core.location import Location, as_arguments
from vouch.core.project import OWN, Project
from vouch.core.warehouse import Warehouse
from vouch.dbt_bridge.runner import Dbt, Invocation


@dataclass(frozen=True)
class BuiltProject:
    invocation: Invocation
    warehouse: Warehouse | None = None

    @property
    def proofs(self) -> Path:
        """Where `vouch prove` leaves its results for the report."""
        own = self.invocation.dbt.output / "proofs.json"
        return self.warehouse.proofs if self.warehouse else own


def find_warehouse(location: Location) -> tuple[Project, Warehouse]:
    """The project and its warehouse folder, which need not exist yet.

    Without --project-dir, a folder that has been built says which project it belongs to.
    """
    project = Project.at(location.project_dir, location.profiles_dir)
    if project.is_vouch or location.demo:
        warehouse = Warehouse.chosen(location.warehouse, demo=location.demo)
    else:
        warehouse = Warehouse(location.warehouse or project.path / "warehouse")
    if location.project_dir:
        return project, warehouse

    if not project.is_vouch and (location.demo or _is_own(warehouse)):
        return Project.at(OWN, location.profiles_dir), warehouse
    recipient = None if location.demo else warehouse.recipient()
    is_anothers = project.is_vouch or (recipient and recipient != project.name)
    stamped = warehouse.place_of("project_folder") if is_anothers and not location.demo else None
    if stamped and (stamped / "dbt_project.yml").is_file():
        return Project.at(stamped, location.profiles_dir), warehouse
    return project, warehouse


def _is_own(warehouse: Warehouse) -> bool:
    return (
        warehouse.is_stamped() and warehouse.contents() != "project" and not warehouse.recipient()
    )


def find_built(location: Location) -> Warehouse:
    """For a command about what the folder holds, which --target can only confirm."""
    _, warehouse = find_warehouse(location)
    if (target := warehouse.target()) and location.target not in (None, target.name):
        raise Refusal(
            f"{warehouse.path} belongs to {target}. Name the folder of {location.target} with "
            "--warehouse."
        )
    return warehouse


def locate(location: Location) -> tuple[Project, Path | None]:
    """The project, and the warehouse folder if the command is about one.

    Another project's counts once its target is built. With no option, vouch's own takes
    ./warehouse, else the demo that dbt built here, else ./warehouse-demo.
    """
    project, warehouse = find_warehouse(location)
    if location.warehouse or location.demo:
        return project, find_built(location).path
    if project.takes_deliveries and not project.is_vouch:
        return project, warehouse.path
    if not project.is_vouch:
        target = warehouse.target()
        named = location.target or os.environ.get("DBT_TARGET")
        is_meant = target and (named == target.name if named else target.is_default)
        return project, warehouse.path if is_meant and warehouse.work.exists() else None
    if location.project_dir:
        return project, None
    if warehouse.is_stamped():
        return project, warehouse.path
    if Path("dbt_project.yml").exists() and Path("demo.duckdb").exists():
        return project, None
    return project, Path("warehouse-demo" if Path("warehouse-demo").exists() else "warehouse")


@contextmanager
def open_built(
    location: Location, *, as_built: bool = False, runs_checks: bool = True
) -> Iterator[BuiltProject]:
    """With `as_built`, a warehouse's clock defaults to that of its last build, and not to now."""
    project, folder = locate(location)
    now = read_clock(location.as_of) if location.as_of else None
    if folder is None:
        yield BuiltProject(_in_project(project, location, location.target, now, {}))
        return

    # A plain dbt project needs none of these, and starts faster without them.
    from vouch.publish.project_duckdb import restore_file
    from vouch.workflows.state import State
    from vouch.workflows.warehouse_dbt import (
        absent_domains,
        gate_variables,
        leaving_out,
        opened,
        prepare_work_file,
        require_fit,
        warehouse_dbt,
    )

    warehouse = Warehouse(folder)
    warehouse.require(warehouse.work)
    with opened(warehouse):
        state = State.read(warehouse, project)
        if losses := state.losses():
            raise Refusal("\n".join(losses))
        if not now and (as_built or warehouse.contents() == "demo"):
            now = state.builds[-1].run_at
        warehouse.dbt_files.mkdir(0o700, exist_ok=True)
        if target := warehouse.target():
            if project.takes_deliveries:
                raise Refusal(f"{folder} belongs to {target}. Name it with --project-dir.")
            if runs_checks and (file := warehouse.place_of("database_file")) and file.exists():
                restore_file(file, target, warehouse.history)
            settings = gate_variables(warehouse)
            yield BuiltProject(
                _in_project(project, location, target.name, now, settings), warehouse
            )
            return
        require_fit(project, warehouse)
        if runs_checks:
            prepare_work_file(state)
        selection = (
            *location.selection,
            *leaving_out(absent_domains(state.timeline.as_in(state.builds[-1]))),
            # As in a build: they judge the models' logic, and not the warehouse's data.
            "--exclude-resource-type=unit_test",
        )
        dbt = warehouse_dbt(project, state, warehouse.path, now, location.target)
        variables = as_arguments(location.variables())
        yield BuiltProject(Invocation(dbt, selection, variables), warehouse)


def _in_project(
    project: Project,
    location: Location,
    target: str | None,
    now: datetime | None,
    settings: Mapping[str, object],
) -> Invocation:
    """dbt on the database that the project's profile names."""
    variables = {**location.variables(), **settings, **({"vouch_as_of": stamp(now)} if now else {})}
    dbt = Dbt(project, project.cache("output", target), target)
    return Invocation(dbt, tuple(location.selection), as_arguments(variables))
