from argparse import Namespace
from pathlib import Path

from vouch.commands import Answer
from vouch.core import files
from vouch.present.report.page import render
from vouch.quality.outcome import last_run_id
from vouch.subject import Subject, open_subject


def run(options: Namespace) -> Answer:
    with open_subject(options) as subject:
        if warehouse := subject.warehouse:
            path, published = warehouse.report, warehouse.published
            is_published = published.exists() and last_run_id(published) == last_run_id(
                warehouse.work
            )
            page = render(warehouse.work, subject.proofs, is_published=is_published)
        else:
            database, schema = _profile(subject)
            path = database.with_name("report.html")
            page = render(database, subject.proofs, prefix="" if schema == "main" else f"{schema}_")
        files.write_text(path, page)
    return Answer(f"Wrote {path}", {"report": path})


def _profile(subject: Subject) -> tuple[Path, str]:
    """The database and schema that dbt resolves the project's target to."""
    from dbt.adapters.factory import get_adapter_by_type

    subject.dbt.run("parse", "--no-write-json")
    credentials = get_adapter_by_type("duckdb").config.credentials
    return subject.dbt.home / credentials.path, credentials.schema
