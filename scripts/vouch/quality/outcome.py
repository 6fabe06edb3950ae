"""What the quality hook has recorded about a project's state."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from vouch.core.checks import Result, Verdict, known_fields
from vouch.core.outcome import LedgerLine, Outcome, Publication, Total, is_fault_of_the_code
from vouch.core.restriction import screened
from vouch.core.sql import Row
from vouch.engines.duckdb import connect, rows
from vouch.quality.store import Database, Store, open_store

EXAMPLES = 3

LAST_RUN = "select * from quality.runs order by run_number desc limit 1"
LAST_PUBLICATION = """
    select run_id, run_at from quality.runs
    where verdict = 'passed' and run_number < (select max(run_number) from quality.runs)
    order by run_number desc limit 1
"""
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
        where place <= $1
        group by check_name, relation
    ),
    published as (
        select check_name, relation,
            case when status = 'fail' then observed else 0 end as published_observed
        from quality.results
        where run_id = (select run_id from ({LAST_PUBLICATION}) as last_publication)
    )
    select
        results.*,
        published.published_observed,
        examples.examples
    from quality.latest_results as results
    left join published using (check_name, relation)
    left join examples using (check_name, relation)
    order by results.relation collate "C", results.check_name collate "C"
"""


@dataclass(frozen=True)
class Run:
    run_id: str
    run_at: datetime
    verdict: Verdict


def read_outcome(database: Database, prefix: str = "") -> Outcome:
    with open_store(database, prefix) as store:
        run, results = _run(*store.rows(LAST_RUN)), results_in(store)
        ledger = store.rows("select * from quality.ledger order by relation")
        totals = store.rows(
            "select * from quality.totals where headline is not null order by headline"
        )
    return Outcome(
        verdict=run.verdict,
        results=results,
        run_id=run.run_id,
        ledger=[LedgerLine(**known_fields(LedgerLine, row)) for row in ledger],
        totals=[Total(**known_fields(Total, row)) for row in totals],
    )


def results_in(store: Store, most: int = EXAMPLES) -> list[Result]:
    """With at `most` so many of each check's findings.

    Whatever sums up a run takes its findings from here, so no restricted value gets past.
    """
    checks = {
        (c["check_name"], c["relation"]): c for c in store.rows("select * from quality.checks")
    }
    models = store.rows("select * from quality.models") if "models" in store.tables else []
    results = []
    for row in store.rows(_RESULTS, most):
        check = checks.get((row["check_name"], row["relation"]), {})
        result = Result.from_row(check | row)
        shown = result.examples if _may_be_quoted(result, check) else ()
        examples = dict.fromkeys(screened(example, check) for example in shown)
        results.append(replace(result, examples=list(examples)))
    return with_upstream(results, models)


def with_upstream(results: Sequence[Result], models: Sequence[Row]) -> list[Result]:
    """`models` are the rows of quality.models. Only the results that block need it."""
    inputs = {model["relation"]: json.loads(model.get("inputs") or "[]") for model in models}
    return [
        replace(result, upstream=_upstream(result.relation, inputs)) if result.blocks else result
        for result in results
    ]


def _may_be_quoted(result: Result, check: Row) -> bool:
    """Before the marts, a finding can be raw text. One that says why there is none is not."""
    is_own_sentence = result.observed is None and not any(f.finding_key for f in result.examples)
    return bool(check.get("is_on_mart")) or is_fault_of_the_code(result) or is_own_sentence


def _upstream(relation: str, inputs: Mapping[str, Sequence[str]]) -> list[str]:
    found = dict.fromkeys(inputs.get(relation, ()))
    waiting = list(found)
    while waiting:
        new = [name for name in inputs.get(waiting.pop(), ()) if name not in found]
        found.update(dict.fromkeys(new))
        waiting += new
    return sorted(found)


def last_run(database: Path) -> Run:
    """Of one of a warehouse's own files. Every format has these columns."""
    with connect(database, read_only=True) as connection:
        return _run(*rows(connection, LAST_RUN))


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
