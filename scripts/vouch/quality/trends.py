"""How results changed over the recent runs. Runs in which nothing changed are left out."""

from collections import defaultdict
from datetime import datetime

from vouch.core.checks import Status, Tier
from vouch.core.report import QuarantineTrend, Step
from vouch.quality.store import Store

RUNS, STEPS = 30, 6

_RECENT = f"""
    select run_id, run_number, run_at from quality.runs order by run_number desc limit {RUNS}
"""
_CHECKS = f"""
    with recent as ({_RECENT}),
    compared as (
        select check_name, relation, run_number, recent.run_at, status, tier, observed,
            status = lag(status) over by_run and tier = lag(tier) over by_run
                and observed is not distinct from lag(observed) over by_run as is_same
        from quality.results join recent using (run_id)
        window by_run as (partition by check_name, relation order by run_number)
    ),
    steps as (
        select *, row_number() over (
            partition by check_name, relation order by run_number desc
        ) as age
        from compared where is_same is not true
    )
    select * from steps where age <= {STEPS} order by run_number
"""
_QUARANTINE = f"""
    with recent as ({_RECENT})
    select relation, reason, recent.run_at, quarantined_rows
    from quality.quarantine_trend join recent using (run_number)
    order by relation collate "C", reason collate "C", run_number
"""


def read_check_trends(store: Store) -> dict[tuple[str, str], list[Step]]:
    """By each check's name and relation."""
    trends = defaultdict(list)
    for row in store.rows(_CHECKS):
        step = Step(row["run_at"], Status(row["status"]), Tier(row["tier"]), row["observed"])
        trends[row["check_name"], row["relation"]].append(step)
    return trends


def read_quarantine_trends(store: Store) -> list[QuarantineTrend]:
    trends: dict[tuple[str, str], list[tuple[datetime, int]]] = defaultdict(list)
    for row in store.rows(_QUARANTINE):
        steps = trends[row["relation"], row["reason"]]
        if not steps or steps[-1][1] != row["quarantined_rows"]:
            steps.append((row["run_at"], row["quarantined_rows"]))
    return [
        QuarantineTrend(relation, reason, steps[-STEPS:])
        for (relation, reason), steps in trends.items()
        if any(rows for _, rows in steps)
    ]
