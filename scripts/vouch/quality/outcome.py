"""What the quality hook has recorded about a project's state."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from vouch.core.checks import Result, Verdict, known_fields
from vouch.core.outcome import LedgerLine, Outcome, Publication, Total
from vouch.engines.duckdb import Connection, connect, rows
from vouch.quality.store import Store, open_store

EXAMPLES = 3

_RESULTS = f"""
    with examples as (
        select check_name, relation, min_by(
            [finding_key, finding_value], (tier = 'go', finding_key, finding_value), {EXAMPLES}
        ) as examples
        from quarantine.findings
        where status in ('fail', 'error')
        group by all
    ),
    published as (
        select check_name, relation, if(status = 'fail', observed, 0) as published_observed
        from quality.results
        where run_id = (
            select max_by(run_id, run_number) from quality.runs
            where verdict = 'passed' and run_number < (select max(run_number) from quality.runs)
        )
    )
    select
        results.*,
        published.published_observed,
        checks.owner,
        checks.description,
        checks.remedy,
        checks.reason,
        checks.action,
        checks.is_ready_for_promotion,
        -- Before the marts, a finding can be raw text.
        if(checks.is_on_mart or results.status = 'error' or results.observed is null,
            examples.examples, null) as examples
    from quality.latest_results as results
    left join quality.checks using (check_name, relation)
    left join published using (check_name, relation)
    left join examples using (check_name, relation)
    order by relation, check_name
"""


@dataclass(frozen=True)
class Run:
    run_id: str
    run_at: datetime
    verdict: Verdict


def read_outcome(database: Path, prefix: str = "") -> Outcome:
    with open_store(database, prefix) as store:
        return outcome_in(store)


def outcome_in(store: Store) -> Outcome:
    run = _last_run(store.connection)
    ledger = store.rows("from quality.ledger order by relation")
    totals = store.rows("from quality.totals where headline is not null order by headline")
    return Outcome(
        verdict=run.verdict,
        results=[Result.from_row(row) for row in store.rows(_RESULTS)],
        run_id=run.run_id,
        ledger=[LedgerLine(**known_fields(LedgerLine, row)) for row in ledger],
        totals=[Total(**known_fields(Total, row)) for row in totals],
    )


def last_run(database: Path) -> Run:
    """Of one of a warehouse's own files. Every format has these columns."""
    with connect(database, read_only=True) as connection:
        return _last_run(connection)


def read_publication(database: Path) -> Publication:
    with open_store(database) as store:
        models = store.rows(
            "select *, schema_name || '.' || table_name as name from quality.models"
        )
    return Publication(
        [model["name"] for model in models if model["is_published"]],
        [model["name"] for model in models if model["resource_type"] == "snapshot"],
        {model["name"]: model["baseline_name"] for model in models if model["baseline_name"]},
    )


def _last_run(connection: Connection) -> Run:
    (run,) = rows(connection, "from quality.runs order by run_number desc limit 1")
    return Run(run["run_id"], run["run_at"].replace(tzinfo=UTC), Verdict(run["verdict"]))
