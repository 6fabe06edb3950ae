"""Reads what the report says. It never reads the quarantine's raw text."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from vouch.core.checks import Check, Finding, Result, Status, Tier, Verdict, known_fields
from vouch.core.outcome import LedgerLine, Total
from vouch.core.report import CheckState, FlaggedRow, QuarantineTrend, Report, WaiverInUse
from vouch.core.sql import Row
from vouch.quality.charts import read_charts
from vouch.quality.outcome import outcome_in
from vouch.quality.store import Database, Store, open_store

MOST_FLAGGED_ROWS = 1_000
RUNS_SHOWN = 12

_LAST_RUN = """
    select *, (
        select run_at from quality.runs where verdict = 'passed' order by run_number desc limit 1
    ) as last_passed_at
    from quality.runs order by run_number desc limit 1
"""
_CHECKS = f"""
    with recent as (select * from quality.runs order by run_number desc limit {RUNS_SHOWN}),
    histories as (
        select check_name, relation, array_agg(array[status, tier] order by run_number) as history
        from quality.results join recent using (run_id)
        group by check_name, relation
    )
    -- Both have a tier, and the row keeps the later one.
    select checks.*, latest.*, history
    from quality.latest_results as latest
    join quality.checks using (check_name, relation)
    left join histories using (check_name, relation)
    order by latest.relation collate "C", latest.check_name collate "C"
"""
_FLAGGED = f"""
    select * from (
        select violations.*, checks.owner, count(*) over () as flagged_count
        from quality.violations
        left join quality.checks using (check_name, relation)
        where violations.action <> 'quarantine'
        -- Every reason gets its turn before any gets a second row, and flags come before notes.
        order by
            violations.action,
            row_number() over (
                partition by relation, check_name order by abs(amount) desc nulls last, row_key
            ),
            relation, check_name
        limit {MOST_FLAGGED_ROWS}
    ) as shown
    order by action, abs(amount) desc nulls last, relation, check_name, row_key
"""
_NEWEST_EVENTS = """
    select newest.observed
    from quality.measurements as newest
    join quality.measurements as size using (run_id, check_name, relation)
    join quality.latest_results using (run_id, check_name, relation)
    where newest.row_key = 'newest event' and size.row_key = 'rows with money'
    order by size.observed::bigint desc
"""
_WAIVERS = """
    select check_name, relation, waived_by, reason, expires_on, count(*) as findings
    from quality.waivers where is_in_use group by 1, 2, 3, 4, 5 order by 1, 2, 3, 4, 5
"""
_QUARANTINE = f"""
    select relation, reason, array_agg(quarantined_rows::bigint order by run_number) as "rows"
    from quality.quarantine_trend
    where run_number > (select max(run_number) from quality.runs) - {RUNS_SHOWN}
    group by relation, reason having max(quarantined_rows) > 0 order by relation, reason
"""


def read_report(database: Database, prefix: str = "") -> Report:
    """`prefix` starts the schemas' names, for a project whose target has a schema of its own."""
    with open_store(database, prefix) as store:
        (run,) = store.rows(_LAST_RUN)
        totals = store.rows("select * from quality.totals order by total_rows desc, relation")
        ledger = store.rows(
            "select * from quality.ledger where received_rows > 0 order by source_table"
        )
        findings = {(r.check_name, r.relation): r.examples for r in outcome_in(store).results}
        flagged = store.rows(_FLAGGED)
        return Report(
            verdict=Verdict(run["verdict"]),
            run_at=run["run_at"],
            last_passed_at=run["last_passed_at"],
            newest_event_at=_newest_event(store),
            checks=[_check_state(row, findings) for row in store.rows(_CHECKS)],
            totals=[Total(**known_fields(Total, row)) for row in totals],
            charts=read_charts(store),
            ledger=[LedgerLine(**known_fields(LedgerLine, row)) for row in ledger],
            quarantine=[QuarantineTrend(**row) for row in store.rows(_QUARANTINE)],
            waivers=[WaiverInUse(**known_fields(WaiverInUse, row)) for row in store.rows(_WAIVERS)],
            flagged=[FlaggedRow(**known_fields(FlaggedRow, row)) for row in flagged],
            flagged_count=flagged[0]["flagged_count"] if flagged else 0,
            violations_table=f"{prefix}quality.violations",
        )


def _newest_event(store: Store) -> datetime | None:
    """Of the mart that has the most rows with money."""
    for row in store.rows(_NEWEST_EVENTS):
        with suppress(ValueError):
            return datetime.fromisoformat(row["observed"])
    return None


def _check_state(row: Row, findings: Mapping[tuple[str, str], Sequence[Finding]]) -> CheckState:
    """An error's text can quote data, so only the findings of a failure are shown."""
    shown = findings[row["check_name"], row["relation"]] if row["status"] == "fail" else ()
    return CheckState(
        check=Check.from_labels(row),
        result=replace(Result.from_row(row), examples=shown),
        history=[(Status(status), Tier(tier)) for status, tier in row["history"] or ()],
        run_at=row["run_at"],
        limit_minutes=row["limit_minutes"],
        stop_minutes=row["stop_minutes"],
    )
