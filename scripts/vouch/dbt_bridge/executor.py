"""Runs a plan, and gives each test the status that dbt would."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir

from vouch.core.errors import Refusal
from vouch.dbt_bridge.handover import hand_over, hand_over_all
from vouch.dbt_bridge.plan import COMPARISON, DbtResult, Plan, Test
from vouch.dbt_bridge.planning import forget_plan
from vouch.dbt_bridge.runner import Invocation
from vouch.engines.duckdb import (
    COLUMN_TYPES,
    Connection,
    DatabaseError,
    connect_as_configured,
    prefer,
    rows,
)

__all__ = ["DbtResult", "judge", "run_plan"]


def judge(
    execute: Callable[[str], Connection], test: Test, *, warnings_fail: bool = False
) -> DbtResult:
    try:
        answer = execute(test.storing_statement or test.statement).fetchall()
    except DatabaseError as error:
        return DbtResult("error", message=str(error))
    if len(answer) != 1 or None in answer[0] or answer[0][0] != int(answer[0][0]):
        return DbtResult("error", message="The test's fail_calc did not give one whole number.")
    failures, should_warn, should_error = answer[0]
    if (test.is_error and should_error) or (should_warn and warnings_fail):
        return DbtResult("fail", int(failures))
    return DbtResult("warn", int(failures)) if should_warn else DbtResult("pass")


def run_plan(plan: Plan, invocation: Invocation) -> dict[str, DbtResult]:
    """By each test's unique id."""
    database = plan.database
    database.require(invocation.dbt.home)
    if plan.needs_dbt:
        return hand_over_all(plan, invocation)
    read_only = database.is_file and not plan.hooks
    with (
        chdir(invocation.dbt.home),
        connect_as_configured(database.path, database.config, read_only=read_only) as shared,
    ):
        _set_up(shared, database.setup + database.settings)
        if not _has_current_format(shared, plan):
            shared.close()
            return hand_over_all(plan, invocation)
        _set_up(shared, plan.hooks)

        tests = plan.all_tests
        if plan.column_types and shared.execute(COLUMN_TYPES).fetchall() != [(plan.column_types,)]:
            forget_plan(invocation)
            # The verdict then rests on what the build recorded of the comparisons.
            tests, plan.comparison_tally = plan.tests, ""
        results = _run_directly(shared, plan, [test for test in tests if not test.needs_dbt])
        for test in plan.unit_tests:
            if test.id in results and results[test.id].status != "pass":
                del results[test.id]

        if left := [test for test in plan.all_tests if test.id not in results]:
            # While this connection is open, dbt's joins it, and sees all that the hooks set up.
            if read_only:
                shared.close()
            results |= hand_over(plan, left, invocation)
    return results


def _set_up(connection: Connection, statements: list[str]) -> None:
    try:
        for statement in filter(str.strip, statements):
            connection.execute(statement)
    except DatabaseError as error:
        raise Refusal(f"The profile or an on-run-start hook failed: {error}") from None


def _has_current_format(connection: Connection, plan: Plan) -> bool:
    """In any other case the hook has to migrate or refuse, which takes dbt."""
    try:
        return not plan.format_query or connection.execute(plan.format_query).fetchall() == [
            (True,)
        ]
    except DatabaseError:
        return False


def _run_directly(shared: Connection, plan: Plan, tests: list[Test]) -> dict[str, DbtResult]:
    own = threading.local()

    def open_cursor() -> None:
        own.cursor = shared.cursor()
        prefer(own.cursor, "enable_progress_bar = false")
        for setting in plan.database.settings:
            own.cursor.execute(setting)

    def run(test: Test) -> DbtResult:
        result = judge(own.cursor.execute, test, warnings_fail=plan.warnings_fail)
        try:
            if plan.is_tallied(test, result):
                result.tally = {row["check_name"]: row for row in rows(own.cursor, test.tally)}
        except DatabaseError as error:
            return DbtResult("error", message=str(error))
        return result

    def compare() -> DbtResult:
        tally = rows(own.cursor, plan.comparison_tally)
        return DbtResult("pass", tally={row["check_name"]: row for row in tally})

    # A core for each test costs less than all cores for each. So DuckDB leaves that many cores
    # to the pool, and takes them back for the last tests when the queue is empty.
    cores = min(os.cpu_count() or 1, 4)
    prefer(shared, f"external_threads = least({cores}, current_setting('threads'))")
    with ThreadPoolExecutor(cores, initializer=open_cursor) as pool:
        compared = pool.submit(compare) if plan.comparison_tally else None
        results = pool.map(run, tests)
        pool.submit(lambda: prefer(own.cursor, "external_threads = 1"))
        by_id = dict(zip((test.id for test in tests), results, strict=True))
        return by_id | ({COMPARISON: compared.result()} if compared else {})
