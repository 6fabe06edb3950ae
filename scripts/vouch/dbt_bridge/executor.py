"""Runs a plan, and gives each test the verdict that dbt would."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from dataclasses import dataclass, field

from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.sql import Row
from vouch.dbt_bridge.plan import Plan, Test
from vouch.engines.duckdb import (
    Connection,
    DatabaseError,
    connect_as_configured,
    prefer,
    rows,
)
from vouch.subject import Subject


@dataclass
class Verdict:
    status: str
    """dbt's word: pass, warn, fail or error."""
    failures: int = 0
    message: str = ""
    tally: dict[str, Row] = field(default_factory=dict)


def judge(
    execute: Callable[[str], Connection], test: Test, *, warnings_fail: bool = False
) -> Verdict:
    try:
        answer = execute(test.statement).fetchall()
    except DatabaseError as error:
        return Verdict("error", message=str(error))
    if len(answer) != 1 or None in answer[0] or answer[0][0] != int(answer[0][0]):
        return Verdict("error", message="The test's fail_calc did not give one whole number.")
    failures, should_warn, should_error = answer[0]
    if (test.is_error and should_error) or (should_warn and warnings_fail):
        return Verdict("fail", int(failures))
    return Verdict("warn", int(failures)) if should_warn else Verdict("pass")


def run_plan(plan: Plan, subject: Subject) -> list[Row]:
    """A result for each test, and for each rule that a test judges."""
    handed_over = [test for test in plan.tests if test.needs_dbt or plan.needs_dbt]
    verdicts = _ask_dbt(handed_over, subject) if handed_over else {}
    if not plan.needs_dbt:
        with chdir(subject.dbt.home):
            verdicts |= _run_directly(plan, [test for test in plan.tests if not test.needs_dbt])
    return [result for test in plan.tests for result in _results(test, verdicts[test.id])]


def _run_directly(plan: Plan, tests: list[Test]) -> dict[str, Verdict]:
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

        def run(test: Test) -> Verdict:
            verdict = judge(own.cursor.execute, test, warnings_fail=plan.warnings_fail)
            has_more = verdict.status != "pass" or test.has_waivers or len(test.checks) > 1
            if (
                test.tally
                and verdict.status != "error"
                and (has_more or test.checks[0]["is_measured"])
            ):
                verdict.tally = {row["check_name"]: row for row in rows(own.cursor, test.tally)}
            return verdict

        # A core for each test costs less than all cores for each. So DuckDB leaves that many cores
        # to the pool, and takes them back for the last tests when the queue is empty.
        cores = min(os.cpu_count() or 1, 4)
        prefer(shared, f"external_threads = least({cores}, current_setting('threads'))")
        with ThreadPoolExecutor(cores, initializer=open_cursor) as pool:
            verdicts = pool.map(run, tests)
            pool.submit(lambda: prefer(own.cursor, "external_threads = 1"))
            return dict(zip((test.id for test in tests), verdicts, strict=True))


def _ask_dbt(tests: list[Test], subject: Subject) -> dict[str, Verdict]:
    """The on-run-end hooks are left out: they change no verdict, and would record a run."""
    from unittest.mock import patch

    from dbt.task.test import TestTask

    say(f"Handing {len(tests)} test(s) to dbt, since only it can run them faithfully")
    selection = [
        "--indirect-selection=empty",
        *(f"--select=resource_type:test,{t.name}" for t in tests),
    ]
    with patch.object(TestTask, "after_run"):
        run = subject.dbt.run("test", "--no-write-json", *subject.variables, *selection)
    ran = {result.node.unique_id: result for result in run.results}
    for result in ran.values():
        if result.node.resource_type == "operation" and result.status != "success":
            raise Refusal(f"An on-run-start hook failed: {result.message}")
    return {
        test.id: Verdict(str(result.status), result.failures or 0, result.message or "")
        if (result := ran.get(test.id))
        else Verdict("error", message="dbt did not run it.")
        for test in tests
    }


def _results(test: Test, verdict: Verdict) -> Iterator[Row]:
    """In the words of quality.results. The test itself also keeps dbt's word."""
    own, *rules = test.checks
    is_undecided = verdict.status == "warn" and verdict.failures == 0 and own["has_verdicts"]
    status = "no_data" if is_undecided else verdict.status.replace("warn", "fail")
    # dbt warns for a pause, and for failures that stay below a stop's threshold.
    if verdict.status == "fail" or (verdict.status == "warn" and own["tier"] == "stop"):
        own = own | {"tier": "stop" if verdict.status == "fail" or is_undecided else "go"}
    message = {"examples": [verdict.message]} if verdict.status == "error" else {}
    yield (
        _result(own, status, own["tier"], verdict.failures, verdict.tally)
        | message
        | {"dbt_status": verdict.status}
    )

    for rule in rules if test.tally and not test.needs_dbt and verdict.status != "error" else ():
        found = verdict.tally.get(rule["check_name"], {})
        status = (
            "no_data"
            if found.get("is_undecided")
            else "fail"
            if found.get("open_findings")
            else "pass"
        )
        yield _result(
            rule,
            status,
            found.get("tier") or rule["tier"],
            found.get("open_findings", 0),
            verdict.tally,
        )


def _result(check: Row, status: str, tier: str, failures: int, tally: dict[str, Row]) -> Row:
    found = tally.get(check["check_name"], {})
    waived, measured = found.get("waived_findings", 0), found.get("measured")
    observed = measured if check.get("is_measured") and measured is not None else failures + waived
    labels = ("check_name", "relation", "owner", "description", "remedy", "action")
    return {label: check.get(label) for label in labels} | {
        "tier": tier,
        "status": "waived" if status == "pass" and waived else status,
        "observed": None if status in ("no_data", "error") else observed,
    }
