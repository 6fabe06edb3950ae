"""`vouch report`: write the page again, from what is recorded."""

from dataclasses import replace
from pathlib import Path

from vouch.core import files
from vouch.core.location import Location
from vouch.core.warehouse import Warehouse
from vouch.loading.raw_zone import RawZone
from vouch.loading.withdrawals import read_withdrawals
from vouch.present.report.page import render
from vouch.quality.outcome import last_run
from vouch.quality.proofs import read_proofs
from vouch.quality.report import read_report
from vouch.workflows.locate import open_built


def write_report(location: Location) -> Path:
    with open_built(location, runs_checks=False) as built:
        if warehouse := built.warehouse:
            path, published = warehouse.report, warehouse.published
            is_published = published.exists() and last_run(published) == last_run(warehouse.work)
            page = report_page(warehouse.work, built.proofs, warehouse, is_published=is_published)
        else:
            database, schema = built.invocation.dbt.resolved_profile()
            path, prefix = (
                database.with_name("report.html"),
                "" if schema == "main" else f"{schema}_",
            )
            page = report_page(database, built.proofs, prefix=prefix)
        files.write_text(path, page)
    return path


def report_page(
    database: Path,
    proofs: Path,
    warehouse: Warehouse | None = None,
    *,
    prefix: str = "",
    is_published: bool | None = None,
) -> str:
    withdrawn = read_withdrawals(RawZone(warehouse.raw, []).withdrawals) if warehouse else []
    report = replace(read_report(database, prefix), withdrawals=withdrawn)
    return render(report, read_proofs(proofs), is_published=is_published)
