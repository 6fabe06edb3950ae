"""Finds what a command works on: a warehouse, or a dbt project's own database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from vouch.core.clock import read_clock, stamp
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.project import Project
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


def locate(location: Location) -> tuple[Project, Path | None]:
    """The project, and the warehouse folder unless the project's profile names the database.

    With no option: ./warehouse, else the project here, unless that is vouch with only a demo built.
    """
    project = Project.at(location.project_dir, location.profiles_dir)
    if location.warehouse or location.demo:
        return project, location.warehouse or Path("warehouse-demo")
    if location.project_dir:
        return project, None
    if Path("warehouse/warehouse.json").exists():
        return project, Path("warehouse")
    if Path("dbt_project.yml").exists():
        here = Project.at(Path.cwd(), location.profiles_dir)
        if not here.is_vouch or Path("demo.duckdb").exists():
            return here, None
    return project, Path("warehouse-demo" if Path("warehouse-demo").exists() else "warehouse")


@contextmanager
def open_built(
    location: Location, *, as_built: bool = False, runs_checks: bool = True
) -> Iterator[BuiltProject]:
    """With `as_built`, a warehouse's clock defaults to that of its last build, and not to now."""
    project, folder = locate(location)
    now = read_clock(location.as_of) if location.as_of else None
    if folder is None:
        dbt = Dbt(project, project.cache("output", location.target), location.target)
        variables = _variables(location.vars, now)
        yield BuiltProject(Invocation(dbt, tuple(location.selection), variables))
        return

    # A plain dbt project needs none of these, and starts faster without them.
    from vouch.workflows.state import State
    from vouch.workflows.warehouse_dbt import (
        absent_domains,
        leaving_out,
        opened,
        prepare_work_file,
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
        if runs_checks:
            prepare_work_file(state)
        selection = (
            *location.selection,
            *leaving_out(absent_domains(state.timeline.as_in(state.builds[-1]))),
            # As in a build: they judge the models' logic, and not the warehouse's data.
            "--exclude-resource-type=unit_test",
        )
        dbt = warehouse_dbt(project, state, warehouse.path, now, location.target)
        yield BuiltProject(Invocation(dbt, selection, _variables(location.vars, None)), warehouse)


def _variables(given: str | None, now: datetime | None) -> tuple[str, ...]:
    if not now:
        return ("--vars", given) if given else ()
    import yaml

    try:
        variables = dict(yaml.safe_load(given or "{}")) | {"vouch_as_of": stamp(now)}
    except (yaml.YAMLError, TypeError, ValueError):
        raise Refusal("--vars must be a YAML mapping, such as '{region: north}'.") from None
    return ("--vars", json.dumps(variables, default=str))
