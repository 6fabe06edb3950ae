"""`vouch test`: run the selected tests, and say what they make of the project's state."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vouch.core.checks import Result, Verdict
from vouch.core.location import Location
from vouch.core.sql import Row
from vouch.dbt_bridge.executor import plan_and_run
from vouch.dbt_bridge.plan import Plan
from vouch.dbt_bridge.targets import PostgresTarget
from vouch.engines.duckdb import connect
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
    with ThreadPoolExecutor() as meanwhile, open_built(location) as built:
        connecting = meanwhile.submit(connect)
        plan, in_dbt = plan_and_run(built.invocation)
        recorded, judged_before = _recorded(plan, built.invocation.dbt.home)
    judge = Judge(plan, connecting.result())
    results = judge.results(in_dbt, judged_before)
    ran = {(result.check_name, result.relation) for result in results}
    others = [result for result in recorded if (result.check_name, result.relation) not in ran]
    return Tested(results, judge.verdict(results), others, judge.verdict(results + others))


def _recorded(plan: Plan, home: Path) -> tuple[list[Result], list[Row]]:
    """The latest results, and the checks that could judge at the last publication."""
    target = plan.target
    database = target.server if isinstance(target, PostgresTarget) else home / target.path
    if plan.store_prefix is not None and (not isinstance(database, Path) or database.is_file()):
        with suppress(NoStore), open_store(database, plan.store_prefix) as store:
            latest = map(Result.from_row, store.rows("select * from quality.latest_results"))
            return list(latest), store.rows(plan.judged_before_query)
    return [], []
