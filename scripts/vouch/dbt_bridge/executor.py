"""Runs a plan, and gives each test the status that dbt would."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from dataclasses import dataclass, field

from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.sql import Row
from vouch.dbt_bridge.plan import Plan, Test
from vouch.dbt_bridge.runner import Invocation
from vouch.engines.duckdb import (
    Connection,
    DatabaseError,
    connect_as_configured,
    prefer,
    rows,
)


@dataclass
class DbtResult:
    status: str
    """dbt's word: pass, warn, fail or error."""
    failures: int = 0
    message: str = ""
    tally: dict[str, Row] = field(default_factory=dict)


def judge(
    execute: Callable[[str], Connection], test: Test, *, warnings_fail: bool = False
) -> DbtResult:
    try:
        answer = execute(test.statement).fetchall()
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
    handed_over = [test for test in plan.tests if test.needs_dbt or plan.needs_dbt]
    results = _ask_dbt(handed_over, invocation) if handed_over else {}
    if not plan.needs_dbt:
        with chdir(invocation.dbt.home):
            results |= _run_directly(plan, [test for test in plan.tests if not test.needs_dbt])
    return results


def _run_directly(plan: Plan, tests: list[Test]) -> dict[str, DbtResult]:
    database, own = plan.database, threading.local()
    read_only = not plan.hooks and not database.path.startswith(":memory:")
    with connect_as_configured(database.path, database.config, read_only=read_only) as shared:
        try:
            for statement in filter(str.strip, [*database.setup, *database.settings, *plan.hooks]):
                shared.execute(statement)
        except DatabaseError as error:
            raise Refusal(f"The profile or an on-run-start hook failed: {error}") from None

        def open_cursor() -> None:
            own.cursor = shared.cursor()
            prefer(own.cursor, "enable_progress_bar = false")
            for setting in database.settings:
                own.cursor.execute(setting)

        def run(test: Test) -> DbtResult:
            result = judge(own.cursor.execute, test, warnings_fail=plan.warnings_fail)
            has_more = result.status != "pass" or test.has_waivers or len(test.checks) > 1
            if (
                test.tally
                and result.status != "error"
                and (has_more or test.checks[0].is_always_tallied)
            ):
                result.tally = {row["check_name"]: row for row in rows(own.cursor, test.tally)}
            return result

        # A core for each test costs less than all cores for each. So DuckDB leaves that many cores
        # to the pool, and takes them back for the last tests when the queue is empty.
        cores = min(os.cpu_count() or 1, 4)
        prefer(shared, f"external_threads = least({cores}, current_setting('threads'))")
        with ThreadPoolExecutor(cores, initializer=open_cursor) as pool:
            results = pool.map(run, tests)
            pool.submit(lambda: prefer(own.cursor, "external_threads = 1"))
            return dict(zip((test.id for test in tests), results, strict=True))


def _ask_dbt(tests: list[Test], invocation: Invocation) -> dict[str, DbtResult]:
    """The on-run-end hooks are left out: they change no verdict, and would record a run."""
    from unittest.mock import patch

    from dbt.task.test import TestTask

    say(f"Handing {len(tests)} test(s) to dbt, since only it can run them faithfully")
    selection = [
        "--indirect-selection=empty",
        *(f"--select=resource_type:test,{t.name}" for t in tests),
    ]
    with patch.object(TestTask, "after_run"):
        run = invocation.dbt.run("test", "--no-write-json", *invocation.variables, *selection)
    ran = {result.node.unique_id: result for result in run.results}
    for result in ran.values():
        if result.node.resource_type == "operation" and result.status != "success":
            raise Refusal(f"An on-run-start hook failed: {result.message}")
    return {
        test.id: DbtResult(str(result.status), result.failures or 0, result.message or "")
        if (result := ran.get(test.id))
        else DbtResult("error", message="dbt did not run it.")
        for test in tests
    }
