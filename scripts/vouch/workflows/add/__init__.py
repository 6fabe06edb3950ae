"""`vouch add`: find a folder's tables, load them on trial, design their models, and write those."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.analysis.design.fields import fields_of
from vouch.analysis.design.models import design
from vouch.core.drafts import Draft
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.loading.discovery.tables import Discovery
from vouch.loading.discovery.trial import Trial
from vouch.present.scaffold import domain_files
from vouch.workflows.add.destination import Destination
from vouch.workflows.work_area import local_session


@dataclass(frozen=True)
class Added:
    project: Path
    is_new_project: bool
    drafts: list[Draft]
    files: list[Path]
    """Within the project."""
    notes: list[str]


def add(data: Path, domain: str, project_dir: Path | None, now: datetime) -> Added:
    """Nothing is written before the last step, so a refusal changes nothing."""
    if not re.fullmatch("[a-z][a-z0-9_]{0,29}", domain):
        raise Refusal(
            "--domain is a name of up to 30 lower-case letters, digits and underscores that starts "
            "with a letter, such as web_shop."
        )
    destination = Destination.at(project_dir)
    destination.refuse_taken(domain)
    known = destination.tables()

    say(f"Reading {data}")
    discovery = Discovery(data, domain, known, destination.names())
    notes = discovery.notes
    drafts = [
        Draft(domain, table.name, table.aliases, table.files, fields_of(table, notes))
        for table in discovery.tables()
    ]
    with TemporaryDirectory(prefix="vouch-") as scratch, local_session() as session:
        trial = Trial(data, Path(scratch, "raw"), known)
        trial.load(drafts, session.connection, now)
        say("Looking for keys and rules")
        drafts = design(session, drafts, {d.name: trial.relation(d) for d in drafts}, now)
        for draft in drafts:
            trial.refuse_rival_files(draft)

    models = domain_files(domain, drafts, has_demo=destination.has_demo)
    files = destination.write(domain, models, notes)
    return Added(destination.path, not destination.project, drafts, files, notes)
