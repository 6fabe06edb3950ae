"""What the quality hook has recorded about a project's state."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from vouch.core.checks import Result, Verdict, known_fields
from vouch.core.outcome import LedgerLine, Outcome, Publication, Total
from vouch.core.restriction import screened
from vouch.core.sql import Row
from vouch.engines.duckdb import connect, rows
from vouch.quality.store import Database, Store, open_store

EXAMPLES = 3

_RESULTS = f"""
    with ranked as (
        select check_name, relation, finding_key, finding_value, row_number() over (
            partition by check_name, relation
            order by tier = 'go', finding_key collate "C", finding_value collate "C"
        ) as place
        from quarantine.findings
        where status in ('fail', 'error')
    ),
    examples as (
        select check_name, relation,
            array_agg(array[finding_key, finding_value] order by place) as examples
        from ranked
        where place <= {EXAMPLES}
        group by check_name, relation
    ),
    published as (
        select check_name, relation,
            case when status = 'fail' then observed else 0 end as published_observed
        from quality.results
        where run_id = (
            select run_id from quality.runs
            where verdict = 'passed' and run_number < (select max(run_number) from quality.runs)
            order by run_number desc limit 1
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
        case when checks.is_on_mart or results.status = 'error' or results.observed is null
            then examples.examples end as examples
    from quality.latest_results as results
    left join quality.checks using (check_name, relation)
    left join published using (check_name, relation)
    left join examples using (check_name, relation)
    order by results.relation collate "C", results.check_name collate "C"
"""
_LAST_RUN = "select * from quality.runs order by run_number desc limit 1"


@dataclass(frozen=True)
class Run:
    run_id: str
    run_at: datetime
    verdict: Verdict


def read_outcome(database: Database, prefix: str = "") -> Outcome:
    with open_store(database, prefix) as store:
        return outcome_in(store)


def outcome_in(store: Store) -> Outcome:
    run = _run(*store.rows(_LAST_RUN))
    ledger = store.rows("select * from quality.ledger order by relation")
    totals = store.rows("select * from quality.totals where headline is not null order by headline")
    return Outcome(
        verdict=run.verdict,
        results=_results(store),
        run_id=run.run_id,
        ledger=[LedgerLine(**known_fields(LedgerLine, row)) for row in ledger],
        totals=[Total(**known_fields(Total, row)) for row in totals],
    )


def _results(store: Store) -> list[Result]:
    """Whatever sums up a run takes its findings from here, so no restricted value gets past."""
    checks = {
        (c["check_name"], c["relation"]): c for c in store.rows("select * from quality.checks")
    }
    results = []
    for result in map(Result.from_row, store.rows(_RESULTS)):
        check = checks.get((result.check_name, result.relation), {})
        examples = dict.fromkeys(screened(example, check) for example in result.examples)
        results.append(replace(result, examples=list(examples)))
    return results


def last_run(database: Path) -> Run:
    """Of one of a warehouse's own files. Every format has these columns."""
    with connect(database, read_only=True) as connection:
        return _run(*rows(connection, _LAST_RUN))


def read_publication(database: Database, prefix: str = "") -> Publication:
    with open_store(database, prefix) as store:
        models = store.rows(
            "select *, schema_name || '.' || table_name as name from quality.models"
        )
    return Publication(
        [model["name"] for model in models if model["is_published"]],
        [model["name"] for model in models if model["resource_type"] == "snapshot"],
        {model["name"]: model["baseline_name"] for model in models if model["baseline_name"]},
    )


def _run(run: Row) -> Run:
    return Run(run["run_id"], run["run_at"].replace(tzinfo=UTC), Verdict(run["verdict"]))
