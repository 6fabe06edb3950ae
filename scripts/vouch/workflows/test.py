"""`vouch test`: run the selected tests, and say what they make of the project's state."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vouch.core.checks import Result, Verdict
from vouch.core.location import Location
from vouch.dbt_bridge.executor import run_plan
from vouch.dbt_bridge.plan import Plan
from vouch.dbt_bridge.planning import load_plan
from vouch.quality.judging import Judge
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
        judge = Judge(plan)
        results = judge.results(run_plan(plan, built.invocation))
        ran = {(result.check_name, result.relation) for result in results}
        recorded = _recorded(plan, built.invocation.dbt.home / plan.database.path)
    others = [result for result in recorded if (result.check_name, result.relation) not in ran]
    return Tested(results, judge.verdict(results), others, judge.verdict(results + others))


def _recorded(plan: Plan, database: Path) -> list[Result]:
    if plan.store_prefix is not None and database.is_file():
        from vouch.quality.outcome import latest_results
        from vouch.quality.store import NoStore

        with suppress(NoStore):
            return latest_results(database, plan.store_prefix)
    return []
