"""`vouch report`: write the page again, from what is recorded."""

from dataclasses import replace
from pathlib import Path

from vouch.core import files
from vouch.core.checks import Verdict
from vouch.core.location import Location
from vouch.core.warehouse import Warehouse
from vouch.loading.raw_zone import RawZone
from vouch.loading.withdrawals import read_withdrawals
from vouch.present.report.page import render
from vouch.quality.outcome import last_run
from vouch.quality.proofs import read_proofs
from vouch.quality.report import read_report
from vouch.quality.store import Database
from vouch.workflows.locate import open_built


def write_report(location: Location) -> Path:
    with open_built(location, runs_checks=False) as built:
        if warehouse := built.warehouse:
            path, published = warehouse.report, warehouse.published
            latest = last_run(warehouse.work)
            if warehouse.is_on_server():
                is_published = latest.verdict is Verdict.PASSED
            else:
                is_published = published.exists() and last_run(published) == latest
            page = report_page(warehouse.work, built.proofs, warehouse, is_published=is_published)
        else:
            dbt = built.invocation.dbt
            database, schema = dbt.resolved_target()
            path = (database.parent if isinstance(database, Path) else dbt.home) / "report.html"
            prefix = "" if schema == "main" else f"{schema}_"
            page = report_page(database, built.proofs, prefix=prefix)
        files.write_text(path, page)
    return path


def report_page(
    database: Database,
    proofs: Path,
    warehouse: Warehouse | None = None,
    *,
    prefix: str = "",
    is_published: bool | None = None,
) -> str:
    withdrawn = read_withdrawals(RawZone(warehouse.raw, []).withdrawals) if warehouse else []
    report = replace(read_report(database, prefix), withdrawals=withdrawn)
    return render(report, read_proofs(proofs), is_published=is_published)
