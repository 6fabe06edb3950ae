"""`vouch explain`: what a check means, and the rows behind its findings. dbt does not start."""

import difflib
from dataclasses import replace

from vouch.analysis.explain.rows import CHANGES, Picked, pick_by_check, pick_by_comparison
from vouch.analysis.explain.summary import summarise_rows
from vouch.core.checks import Finding, Result, Status
from vouch.core.errors import Refusal
from vouch.core.explanation import Explanation, Subject
from vouch.core.location import Location
from vouch.core.progress import say
from vouch.core.restriction import screened
from vouch.core.sql import Row, identifier
from vouch.engines.session import SqlError
from vouch.present.wording import blockers
from vouch.publish.project_store import MODELS
from vouch.quality.outcome import with_upstream
from vouch.workflows.work_area import OpenWork, open_work


def explain(
    location: Location, name: str, most: int, *, shows_restricted: bool
) -> list[Explanation]:
    """One for each relation that has a check of this name."""
    with open_work(location) as work:
        work.require_a_run()
        checks = work.recorded.checks()
        models = work.recorded.rows(work.recorded.table("quality", "models"))
        causes = {
            (each.result.check_name, each.result.relation): each.cause
            for each in blockers(with_upstream(list(map(_result, checks)), models))
        }
        return [
            replace(
                _explain(work, check, most, shows_restricted),
                cause=causes.get((check["check_name"], check["relation"])),
            )
            for check in _named(checks, name)
        ]


def _result(check: Row) -> Result:
    return Result.from_row(check | {"tier": check["tier_applied"]})


def _named(checks: list[Row], name: str) -> list[Row]:
    named = [check for check in checks if name in (check["check_name"], check["unique_id"])]
    if not named:
        names = sorted({check["check_name"] for check in checks})
        close = [n for n in names if name.lower() in n.lower()] or difflib.get_close_matches(
            name, names
        )
        hint = f" Did you mean {' or '.join(close[:3])}?" if close else ""
        raise Refusal(f"The latest build has no check named {name}.{hint}")
    return sorted(named, key=lambda check: (check["status"] == "pass", check["relation"]))


def _explain(work: OpenWork, check: Row, most: int, shows_restricted: bool) -> Explanation:
    session, name, relation = work.session, check["check_name"], check["relation"]
    result = _result(check)
    query = work.recorded.findings(name, relation)
    count = session.value(f"select count(*) from ({query}) as found")
    first = session.execute(f"""
        select finding_key, finding_value from ({query}) as found
        order by finding_key collate "C", finding_value collate "C" limit {max(most, 20)}
    """)
    findings = [Finding(name, relation, key or "", value or "") for key, value in first.tuples]
    shown = findings if shows_restricted else [screened(finding, check) for finding in findings]
    looks_back = bool(check["is_on_mart"]) and check["basis"] in ("production", "temporal")
    explanation = Explanation(
        result, check["kind"], count, shown[:most], None, looks_back, shown != findings
    )
    if result.status not in (Status.FAIL, Status.WAIVED):
        return explanation

    subject = work.recorded.subject(relation, name)
    restricted = () if shows_restricted else subject.declared.restricted
    try:
        if check["kind"] in CHANGES:
            picked = _compared(work, subject, check, findings)
        else:
            picked = pick_by_check(session, subject, query)
        # A test may return a restricted column under another name.
        if picked and not picked.among and explanation.hides_findings:
            return explanation
        rows = summarise_rows(session, subject, picked, restricted, most) if picked else None
    except SqlError as error:
        cause = "" if restricted else f": {error}"
        say(f"The rows of {relation} can no longer be read as they were built{cause}")
        return explanation
    return replace(explanation, rows=rows)


def _compared(
    work: OpenWork, subject: Subject, check: Row, findings: list[Finding]
) -> Picked | None:
    for model in work.recorded.rows(f"{work.baseline}.{MODELS}"):
        if model["relation"] == check["relation"] and model["baseline_name"]:
            published = f"{work.baseline}.{identifier(model['baseline_name'])}"
            return pick_by_comparison(work.session, subject, check["kind"], published, findings)
    return None
