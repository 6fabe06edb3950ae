"""`vouch test`: run the selected tests, and say what they make of the project's state."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vouch.core.checks import Result, Verdict
from vouch.core.location import Location
from vouch.core.sql import Row
from vouch.dbt_bridge.executor import run_plan
from vouch.dbt_bridge.plan import Plan
from vouch.dbt_bridge.planning import load_plan
from vouch.quality.judging import Judge
from vouch.quality.store import NoStore, open_store
from vouch.workflows.locate import open_built


@dataclass(frozen=True)
class Tested:
    results: list[Result]
    own_verdict: Verdict
    """Of these results alone."""
    others: list[Result]
    """What the hook last recorded for the checks that did not run now."""
    verdict: Verdict
    """Of both, which is the project's."""


def run_tests(location: Location) -> Tested:
    with open_built(location) as built:
        plan = load_plan(built.invocation)
        in_dbt = run_plan(plan, built.invocation)
        recorded, judged_before = _recorded(plan, built.invocation.dbt.home / plan.database.path)
    judge = Judge(plan)
    results = judge.results(in_dbt, judged_before)
    ran = {(result.check_name, result.relation) for result in results}
    others = [result for result in recorded if (result.check_name, result.relation) not in ran]
    return Tested(results, judge.verdict(results), others, judge.verdict(results + others))


def _recorded(plan: Plan, database: Path) -> tuple[list[Result], list[Row]]:
    """The latest results, and the checks that could judge at the last publication."""
    if plan.store_prefix is not None and database.is_file():
        with suppress(NoStore), open_store(database, plan.store_prefix) as store:
            latest = map(Result.from_row, store.rows("from quality.latest_results"))
            return list(latest), store.rows(plan.judged_before_query)
    return [], []
