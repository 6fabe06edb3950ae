"""Has `dbt test` itself run tests, through dbt's public API."""

from collections.abc import Sequence
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.dbt_bridge.plan import DbtResult, Plan, Test
from vouch.dbt_bridge.runner import Invocation, jinja_literal


def hand_over_all(plan: Plan, invocation: Invocation) -> dict[str, DbtResult]:
    return _run(plan, plan.all_tests, invocation, invocation.selection, {"on-run-end"})


def hand_over(plan: Plan, tests: list[Test], invocation: Invocation) -> dict[str, DbtResult]:
    """For some of the tests, after the caller has run the on-run-start hooks."""
    selection = ["--indirect-selection=empty", *(f"--select={test.selector}" for test in tests)]
    return _run(plan, tests, invocation, selection, {"on-run-start", "on-run-end"})


def _run(
    plan: Plan, tests: list[Test], invocation: Invocation, selection: Sequence[str], hooks: set[str]
) -> dict[str, DbtResult]:
    """`hooks` are left out. Those at the end change no verdict, and would record a run."""
    handed = "1 test" if len(tests) == 1 else f"{len(tests):,} tests"
    say(f"Handing {handed} to dbt, which alone can give a faithful verdict")
    dbt, options = invocation.dbt, ["--no-write-json", *invocation.variables]
    with dbt.session():
        manifest = dbt.invoke("parse", *options)
        for node in manifest.nodes.values():
            if node.resource_type == "operation" and hooks & set(node.tags):
                # It stays in the graph, where a test may look for it.
                node.raw_code = "{% if false %}" + node.raw_code + "{% endif %}"
        run = dbt.invoke("test", *options, "--no-use-colors", *selection, parsed=manifest)
        ran = {result.node.unique_id: result for result in run.results}
        for result in ran.values():
            if result.node.resource_type == "operation" and result.status != "success":
                raise Refusal(f"An on-run-start hook failed: {result.message}")
        results = {test.id: _result(ran.get(test.id)) for test in tests}
        queries = {
            test.id: ran[test.id].node.compiled_code
            for test in tests
            if plan.is_tallied(test, results[test.id])
        }
        if queries:
            _add_tallies(results, queries, invocation, manifest)
    return results


def _result(result: Any) -> DbtResult:
    if result is None:
        return DbtResult("error", message="dbt did not run it.")
    return DbtResult(str(result.status), result.failures or 0, result.message or "")


def _add_tallies(
    results: dict[str, DbtResult], queries: dict[str, str], invocation: Invocation, manifest: Any
) -> None:
    """By the installed package's SQL, in the session in which the tests ran."""
    calls = (
        f"vouch._tally(vouch._findings_of_tests({{{jinja_literal(id)}: {jinja_literal(query)}}}))"
        for id, query in queries.items()
    )
    dbt = invocation.dbt
    tallies = dbt.evaluate(f"[{', '.join(calls)}]", *invocation.variables, parsed=manifest)
    for id, tally in zip(queries, tallies, strict=True):
        try:
            results[id].tally = {row["check_name"]: row for row in dbt.rows(tally)}
        except Refusal as error:
            results[id] = DbtResult("error", message=str(error))
