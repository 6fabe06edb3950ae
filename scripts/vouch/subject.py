"""What `vouch test` and `vouch prove` work on: a warehouse, or a dbt project's own database."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from vouch.core.clock import read_clock, stamp
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.dbt_bridge.runner import Dbt

if TYPE_CHECKING:
    from vouch.core.warehouse import Warehouse


@dataclass(frozen=True)
class Subject:
    dbt: Dbt
    selection: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    warehouse: "Warehouse | None" = None

    @property
    def proofs(self) -> Path:
        """Where `vouch prove` leaves its results for the report."""
        return self.warehouse.proofs if self.warehouse else self.dbt.output / "proofs.json"


def locate(options: Namespace) -> tuple[Project, Path | None]:
    """The project, and the warehouse folder unless the project's profile names the database.

    With no option: ./warehouse, else the project here, unless that is vouch with only a demo built.
    """
    project = Project.at(options.project_dir, options.profiles_dir)
    if options.warehouse or options.demo:
        return project, options.warehouse or Path("warehouse-demo")
    if options.project_dir:
        return project, None
    if Path("warehouse/warehouse.json").exists():
        return project, Path("warehouse")
    if Path("dbt_project.yml").exists():
        here = Project.at(Path.cwd(), options.profiles_dir)
        if not here.is_vouch or Path("demo.duckdb").exists():
            return here, None
    return project, Path("warehouse-demo" if Path("warehouse-demo").exists() else "warehouse")


@contextmanager
def open_subject(options: Namespace, *, as_built: bool = False) -> Iterator[Subject]:
    """With `as_built`, a warehouse's clock defaults to that of its last build, and not to now."""
    project, folder = locate(options)
    now = read_clock(options.as_of) if options.as_of else None
    selection = [
        f"--{name}={word}"
        for name in ("select", "exclude")
        for word in getattr(options, name) or ()
    ]
    selection += [f"--selector={options.selector}"] if options.selector else []
    if folder is None:
        dbt = Dbt(project, project.cache("output", options.target), options.target)
        yield Subject(dbt, tuple(selection), _variables(options.vars, now))
        return

    # A plain dbt project needs none of these, and starts faster without them.
    from vouch.build import absent_domains, leaving_out, warehouse_dbt
    from vouch.core.warehouse import Warehouse
    from vouch.loading.catalog import read_tables

    warehouse = Warehouse(folder)
    warehouse.require(warehouse.work)
    with warehouse.locked():
        if not now and (as_built or warehouse.contents() == "demo"):
            now = _last_built(warehouse)
        warehouse.dbt_files.mkdir(0o700, exist_ok=True)
        selection += leaving_out(absent_domains(warehouse, read_tables(project.path)))
        dbt = warehouse_dbt(project, warehouse, warehouse.path, now, options.target)
        yield Subject(dbt, tuple(selection), _variables(options.vars, None), warehouse)


def _last_built(warehouse: "Warehouse") -> datetime:
    from vouch.quality.outcome import last_run_at

    return last_run_at(warehouse.history)


def _variables(given: str | None, now: datetime | None) -> tuple[str, ...]:
    if not now:
        return ("--vars", given) if given else ()
    import yaml

    try:
        variables = dict(yaml.safe_load(given or "{}")) | {"vouch_as_of": stamp(now)}
    except (yaml.YAMLError, TypeError, ValueError):
        raise Refusal("--vars must be a YAML mapping, such as '{region: north}'.") from None
    return ("--vars", json.dumps(variables, default=str))
