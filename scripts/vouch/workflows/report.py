"""`vouch report`: write the page again, from what is recorded."""

from dataclasses import replace
from pathlib import Path

from vouch.core import files
from vouch.core.checks import Verdict
from vouch.core.location import Location
from vouch.core.report import Setting
from vouch.core.warehouse import Warehouse
from vouch.loading.withdrawals import read_withdrawals
from vouch.present.report.page import render
from vouch.quality.outcome import last_run
from vouch.quality.proofs import read_proofs
from vouch.quality.report import read_report
from vouch.workflows.locate import BuiltProject, open_built
from vouch.workflows.state import State


def write_report(location: Location) -> Path:
    with open_built(location, runs_checks=False) as built:
        if warehouse := built.warehouse:
            state = State.read(warehouse, built.invocation.dbt.project)
            path = warehouse.report
            page = warehouse_page(warehouse.work, state, is_published=_is_published(warehouse))
        else:
            path, page = _project_page(built, location)
        files.write_text(path, page)
    return path


def warehouse_page(work: Path, state: State, *, is_published: bool) -> str:
    """The page names the work file by the place that it has once the build is handed over."""
    warehouse, target = state.warehouse, state.warehouse.target()
    options = ["--demo"] if warehouse.contents() == "demo" else []
    options += ["--warehouse", str(warehouse.path)]
    if target and (folder := warehouse.place_of("project_folder")):
        options += ["--project-dir", str(folder)]
    setting = Setting(
        database=f"the database of {target}" if target else str(warehouse.work),
        options=options,
        prefix=target.store("") if target else "",
        is_published=is_published,
        held_deliveries=state.timeline.held(state.builds),
    )
    report = replace(read_report(work), withdrawals=read_withdrawals(state.raw.withdrawals))
    return render(report, read_proofs(warehouse.proofs), setting)


def _is_published(warehouse: Warehouse) -> bool:
    latest = last_run(warehouse.work)
    if warehouse.is_on_server():
        return latest.verdict is Verdict.PASSED
    return warehouse.published.exists() and last_run(warehouse.published) == latest


def _project_page(built: BuiltProject, location: Location) -> tuple[Path, str]:
    """Of a project that only dbt builds, and the file to write it to."""
    dbt = built.invocation.dbt
    database, schema = dbt.resolved_target()
    options = ["--project-dir", str(dbt.project.path)]
    options += ["--target", location.target] if location.target else []
    setting = Setting(str(database), options, prefix="" if schema == "main" else f"{schema}_")
    page = render(read_report(database, setting.prefix), read_proofs(built.proofs), setting)
    return (database.parent if isinstance(database, Path) else dbt.home) / "report.html", page
