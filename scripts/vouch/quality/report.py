"""Reads what the report says. It never reads the quarantine's raw text."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from vouch.core.checks import Check, Finding, Result, Status, Verdict, known_fields
from vouch.core.outcome import LedgerLine, Total
from vouch.core.report import CheckState, Report, WaiverInUse
from vouch.core.restriction import screened
from vouch.core.sql import Row
from vouch.quality.changes import read_changes
from vouch.quality.charts import read_charts
from vouch.quality.flagged import read_flagged_groups, read_flagged_reasons
from vouch.quality.outcome import LAST_RUN, results_in
from vouch.quality.store import Database, Store, open_store
from vouch.quality.trends import read_check_trends, read_quarantine_trends

MOST_FINDINGS = 10
"""Of one check or waiver."""

_CHECKS = """
    with found as (
        select check_name, relation,
            count(*) filter (where status = 'fail') as open_findings, max(measured) as measured
        from quarantine.findings
        group by check_name, relation
    )
    select checks.*, latest.run_at, coalesce(open_findings, 0) as open_findings, measured
    from quality.latest_results as latest
    join quality.checks using (check_name, relation)
    left join found using (check_name, relation)
    order by latest.relation collate "C", latest.check_name collate "C"
"""
_NEWEST_EVENTS = """
    select newest.observed
    from quality.measurements as newest
    join quality.measurements as size using (run_id, check_name, relation)
    join quality.latest_results using (run_id, check_name, relation)
    where newest.row_key = 'newest event' and size.row_key = 'rows with money'
    order by size.observed::bigint desc
"""
_WAIVED = """
    select * from quality.waivers where is_in_use
    order by check_name collate "C", relation, waived_by, reason collate "C", expires_on,
        finding_key collate "C"
"""

Checks = Mapping[tuple[str, str], Row]


def read_report(database: Database, prefix: str = "") -> Report:
    """`prefix` starts the schemas' names, for a project whose target has a schema of its own."""
    with open_store(database, prefix) as store:
        (run,) = store.rows(LAST_RUN)
        totals = store.rows("select * from quality.totals order by total_rows desc, relation")
        ledger = store.rows(
            "select * from quality.ledger where received_rows > 0 order by source_table"
        )
        checks = {(row["check_name"], row["relation"]): row for row in store.rows(_CHECKS)}
        last_publication, marts = read_changes(store, run["run_id"])
        return Report(
            verdict=Verdict(run["verdict"]),
            run_at=run["run_at"],
            last_publication=last_publication,
            newest_event_at=_newest_event(store),
            checks=_check_states(store, checks),
            totals=[Total(**known_fields(Total, row)) for row in totals],
            marts=marts,
            charts=read_charts(store),
            ledger=[LedgerLine(**known_fields(LedgerLine, row)) for row in ledger],
            quarantine=read_quarantine_trends(store),
            waivers=_waivers(store, checks),
            flagged_reasons=read_flagged_reasons(store),
            flagged=read_flagged_groups(store),
        )


def _newest_event(store: Store) -> datetime | None:
    """Of the mart that has the most rows with money."""
    for row in store.rows(_NEWEST_EVENTS):
        with suppress(ValueError):
            return datetime.fromisoformat(row["observed"])
    return None


def _check_states(store: Store, checks: Checks) -> list[CheckState]:
    results = {(r.check_name, r.relation): r for r in results_in(store, MOST_FINDINGS)}
    trends = read_check_trends(store)
    return [
        CheckState(
            check=Check.from_labels(row),
            result=_without_error_text(results[name]),
            trend=trends.get(name, []),
            run_at=row["run_at"],
            open_findings=row["open_findings"],
            limit_minutes=row["limit_minutes"],
            stop_minutes=row["stop_minutes"],
            age_minutes=None if row["limit_minutes"] is None else row["measured"],
        )
        for name, row in checks.items()
    ]


def _without_error_text(result: Result) -> Result:
    """The database's message can quote data."""
    return result if result.status is Status.FAIL else replace(result, examples=())


def _waivers(store: Store, checks: Checks) -> list[WaiverInUse]:
    decision = itemgetter("check_name", "relation", "waived_by", "reason", "expires_on")
    waivers = []
    for (name, relation, by, reason, expires_on), group in groupby(store.rows(_WAIVED), decision):
        rows = list(group)
        # The hook keeps no finding of a model before the marts.
        findings = (
            Finding(name, relation, row["finding_key"], row["finding_value"] or "")
            for row in rows[:MOST_FINDINGS]
            if row["finding_key"] is not None
        )
        shown = [screened(finding, checks.get((name, relation), {})) for finding in findings]
        waivers.append(WaiverInUse(name, relation, by, reason, expires_on, len(rows), shown))
    return waivers
