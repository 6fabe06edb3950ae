"""What the quality hook recorded about the latest run."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from vouch.core.sql import Row
from vouch.engines.duckdb import connect, rows

Verdict = Literal["passed", "paused", "stopped"]
EXIT_CODES: dict[Verdict, int] = {"passed": 0, "stopped": 1, "paused": 3}
EXAMPLES = 3

_LAST_RUN = "from quality.runs order by run_number desc limit 1"
_RESULTS = f"""
    with examples as (
        select
            check_name,
            relation,
            min(concat_ws(': ', nullif(finding_key, ''), nullif(finding_value, '')), {EXAMPLES})
                as examples
        from quarantine.findings
        where status in ('fail', 'error')
        group by all
    )
    select
        results.* exclude (run_id, run_at),
        checks.description,
        checks.remedy,
        checks.is_ready_for_promotion,
        -- Before the marts, a finding can be raw text.
        if(checks.is_on_mart or results.status = 'error', examples.examples, null) as examples
    from quality.results
    left join quality.checks using (check_name, relation)
    left join examples using (check_name, relation)
    where run_id = ?
    order by relation, check_name
"""


@dataclass(frozen=True)
class Outcome:
    run_id: str
    verdict: Verdict
    results: list[Row]
    ledger: list[Row]
    totals: list[Row]


def read_outcome(database: Path) -> Outcome:
    with connect(database, read_only=True) as connection:
        run = rows(connection, _LAST_RUN)[0]
        return Outcome(
            run_id=run["run_id"],
            verdict=run["verdict"],
            results=rows(connection, _RESULTS, run["run_id"]),
            ledger=rows(connection, "from quality.ledger order by relation"),
            totals=rows(connection, "from quality.totals where headline is not null order by 2"),
        )


def last_run_at(database: Path) -> datetime:
    with connect(database, read_only=True) as connection:
        latest: datetime = connection.execute("select max(run_at) from quality.runs").fetchall()[0][
            0
        ]
    return latest.replace(tzinfo=UTC)


def last_run_id(database: Path) -> str:
    with connect(database, read_only=True) as connection:
        return str(rows(connection, _LAST_RUN)[0]["run_id"])


def blocks(result: Row) -> bool:
    """Whether this result is a reason for the run's verdict."""
    failed = result["status"] == "fail" and result["tier"] != "go"
    return bool(failed or result["status"] == "error")


def verdict_of(results: list[Row]) -> Verdict:
    """For results that no hook has recorded."""
    blocking = [result for result in results if blocks(result)]
    if any(result["status"] == "error" or result["tier"] == "stop" for result in blocking):
        return "stopped"
    return "paused" if blocking else "passed"
