"""Runs a plan, and gives each test the status that dbt would."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.sql import Row
from vouch.dbt_bridge.handover import hand_over, hand_over_all
from vouch.dbt_bridge.plan import COMPARISON, DbtResult, Plan, Test
from vouch.dbt_bridge.planning import cached_plan, new_plan
from vouch.dbt_bridge.runner import Invocation
from vouch.dbt_bridge.sessions import Execute, Job, Session, open_session, set_up
from vouch.dbt_bridge.shapes import shape_of, with_count
from vouch.dbt_bridge.sharing import Share, shares
from vouch.dbt_bridge.statistics import Statistics
from vouch.engines.duckdb import DatabaseError

__all__ = ["DbtResult", "judge", "judge_answer", "plan_and_run"]


class _Outdated(Exception):
    """The database's columns are not those that the cached plan was compiled for."""


def plan_and_run(invocation: Invocation) -> tuple[Plan, dict[str, DbtResult]]:
    """The results are by each test's unique id."""
    if plan := cached_plan(invocation):
        try:
            return plan, _run(plan, invocation, is_cached=True)
        except _Outdated:
            pass
    plan = new_plan(invocation)
    return plan, _run(plan, invocation, is_cached=False)


def judge(
    execute: Execute,
    test: Test,
    *,
    warnings_fail: bool = False,
    error: type[Exception] = DatabaseError,
) -> DbtResult:
    """`error` is what the driver behind `execute` raises."""
    try:
        for statement in test.storing_statements or [test.statement]:
            cursor = execute(statement)
        answer = cursor.fetchall()
    except error as failure:
        return DbtResult("error", message=str(failure))
    return judge_answer(answer, test, warnings_fail=warnings_fail)


def judge_answer(
    answer: Sequence[Sequence[Any]], test: Test, *, warnings_fail: bool = False
) -> DbtResult:
    """From the rows that the test's statement gave."""
    if len(answer) != 1 or None in answer[0] or not _is_whole(answer[0][0]):
        return DbtResult("error", message="The test's fail_calc did not give one whole number.")
    failures, should_warn, should_error = answer[0]
    if (test.is_error and should_error) or (should_warn and warnings_fail):
        return DbtResult("fail", int(failures))
    return DbtResult("warn", int(failures)) if should_warn else DbtResult("pass")


def _run(plan: Plan, invocation: Invocation, *, is_cached: bool) -> dict[str, DbtResult]:
    if not plan.needs_dbt:
        with open_session(plan, invocation.dbt.home) as session:
            # Before the hooks, which must run only once.
            if is_cached and not _has_same_columns(session, plan):
                raise _Outdated
            if _has_current_format(session, plan):
                return _run_in(session, plan, invocation, is_checked=is_cached)
    return hand_over_all(plan, invocation)


def _run_in(
    session: Session, plan: Plan, invocation: Invocation, *, is_checked: bool
) -> dict[str, DbtResult]:
    set_up(session, plan.hooks)
    results = {}
    # dbt compiles after the hooks, so only it can compile for columns that they change. The verdict
    # then rests on what the build recorded of the comparisons.
    if (is_checked and not plan.hooks) or _has_same_columns(session, plan):
        results = _run_directly(session, plan)
    for test in plan.unit_tests:
        if test.id in results and results[test.id].status != "pass":
            del results[test.id]
    if left := [test for test in plan.all_tests if test.id not in results]:
        session.make_way()
        results |= hand_over(plan, left, invocation)
    return results


def _has_same_columns(session: Session, plan: Plan) -> bool:
    return all(_answers(session, query, digest) for query, digest in plan.columns.items())


def _has_current_format(session: Session, plan: Plan) -> bool:
    """In any other case the hook has to migrate or refuse, which takes dbt."""
    return not plan.format_query or _answers(session, plan.format_query, True)


def _answers(session: Session, query: str, expected: object) -> bool:
    try:
        return bool(session.execute(query).fetchall() == [(expected,)])
    except session.error:
        return False


def _run_directly(session: Session, plan: Plan) -> dict[str, DbtResult]:
    """The longest work starts first. Tests whose shared query failed then run by themselves."""
    tests = {test.id: test for test in plan.all_tests if not test.needs_dbt}
    shapes = {id: shape for id, test in tests.items() if (shape := shape_of(test))}
    statistics = Statistics(session)
    shared = sorted(shares(shapes, statistics), key=lambda share: -share.cost)
    taken = {id for share in shared for id in share.tests}
    alone = sorted(tests.keys() - taken, key=lambda id: (-statistics.read_by(tests[id].query), id))

    jobs: list[Job[str, DbtResult]] = (
        [partial(_compare, session, plan)] if plan.comparison_tally else []
    )
    jobs += [partial(_run_shared, session, plan, tests, share) for share in shared]
    jobs += [partial(_run_test, session, plan, tests[id]) for id in alone]
    results = session.run(jobs)
    if left := [partial(_run_test, session, plan, tests[id]) for id in taken - results.keys()]:
        results |= session.run(left)
    return results


def _run_test(session: Session, plan: Plan, test: Test, execute: Execute) -> dict[str, DbtResult]:
    result = judge(execute, test, warnings_fail=plan.warnings_fail, error=session.error)
    try:
        if plan.is_tallied(test, result):
            result.tally = _tally(execute, test.tally)
    except session.error as error:
        result = DbtResult("error", message=str(error))
    return {test.id: result}


def _run_shared(
    session: Session, plan: Plan, tests: dict[str, Test], share: Share, execute: Execute
) -> dict[str, DbtResult]:
    """Leaves out every test from the first error on, which ends a transaction on PostgreSQL."""
    try:
        (counts,) = execute(share.query).fetchall()
    except session.error:
        return {}
    results: dict[str, DbtResult] = {}
    for id, count in zip(share.tests, counts, strict=True):
        result = _run_test(session, plan, with_count(tests[id], int(count)), execute)
        if result[id].status == "error":
            break
        results |= result
    return results


def _compare(session: Session, plan: Plan, execute: Execute) -> dict[str, DbtResult]:
    try:
        for setting in session.before_comparing:
            execute(setting)
        return {COMPARISON: DbtResult("pass", tally=_tally(execute, plan.comparison_tally))}
    except session.error as error:
        raise Refusal(f"The comparison with what is published failed: {error}") from None


def _tally(execute: Execute, query: str) -> dict[str, Row]:
    cursor = execute(query)
    names = [column[0] for column in cursor.description]
    found = (dict(zip(names, row, strict=True)) for row in cursor.fetchall())
    return {row["check_name"]: row for row in found}


def _is_whole(number: Any) -> bool:
    try:
        return float(number).is_integer()
    except (TypeError, ValueError):
        return False
