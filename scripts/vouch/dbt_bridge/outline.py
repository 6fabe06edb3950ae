"""What a plan says before any SQL is compiled: the database, and the tests with their labels."""

import json
import re
from collections.abc import Iterable
from contextlib import chdir
from pathlib import Path
from typing import Any

from vouch.core.checks import Check
from vouch.core.errors import Refusal
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.plan import Plan, Test
from vouch.dbt_bridge.runner import Invocation
from vouch.dbt_bridge.targets import target_of


def plain_plan(invocation: Invocation) -> Plan:
    """A plan that leaves every test to dbt, made with dbt's own commands."""
    dbt, variables = invocation.dbt, invocation.variables
    manifest = dbt.run("parse", "--no-write-json", *variables)
    config = dbt.config()
    options = ["--output=json", "--output-keys=unique_id", "--no-write-json", "--no-print"]
    listed = dbt.run("ls", *options, *variables, *invocation.selection, parsed=manifest)
    ids = [json.loads(line)["unique_id"] for line in listed]
    if not (selected := [id for id in ids if id.startswith(("test.", "unit_test."))]):
        raise nothing_selected(invocation)
    with chdir(dbt.home):
        plan, _ = outline(manifest, config, dbt.profiles, selected)
    plan.target.require(dbt.home)
    plan.needs_dbt = True
    if is_recorded(manifest):
        with dbt.session():
            wanted = (
                "[vouch.schema_name(''), vouch._waived_checks(), "
                "vouch._stored_format(), vouch._judged_before(true)]"
            )
            plan.store_prefix, waived, _, plan.judged_before_query = dbt.evaluate(
                wanted, *variables, parsed=manifest
            )
        for test in plan.tests:
            test.has_waivers = test.name in waived
    return plan


def outline(
    manifest: Any, config: Any, profiles: Path, selected: Iterable[str]
) -> tuple[Plan, Graph]:
    if is_recorded(manifest) and "macro.vouch._stored_format" not in manifest.macros:
        raise Refusal(
            "The project's vouch package is older than this command. Give it the same "
            "revision in packages.yml, and run `dbt deps`."
        )
    graph = Graph(
        {"metadata": {"project_name": manifest.metadata.project_name}} | manifest.flat_graph
    )
    checks: dict[str, list[Check]] = {}
    for check in graph.checks:
        checks.setdefault(check.unique_id, []).append(check)

    plan = Plan(target_of(config, profiles, graph))
    for id in sorted(selected):
        if node := manifest.unit_tests.get(id):
            labels = graph.macros._build_failure(id, node.versioned_name, node.model)
            own = [Check.from_labels(labels)]
            plan.unit_tests.append(Test(id, node.name, own, True, selector=_selector(node)))
        else:
            node = manifest.nodes[id]
            own = checks.get(id) or [
                Check.from_labels(graph.macros._test_check(graph.nodes[id])),
                *checks.get(node.attached_node, ()),
            ]
            is_error = node.config.severity.lower() == "error"
            plan.tests.append(Test(id, node.name, own, is_error, selector=_selector(node)))
    thresholds = [check.error_if for test in plan.tests for check in test.checks]
    plan.results_query = graph.macros._results("reached", "tally", "judged_before", thresholds)
    plan.verdict_query = graph.macros._verdict("results")
    return plan, graph


def is_recorded(manifest: Any) -> bool:
    """Whether the project has the package's hooks."""
    return any(
        "on-run-start" in node.tags and "open_quality" in node.raw_code
        for node in manifest.nodes.values()
    )


def nothing_selected(invocation: Invocation) -> Refusal:
    return Refusal(f"No data test of {invocation.dbt.project.path} is selected.")


def _selector(node: Any) -> str:
    """dbt's selectors have no quoting, so a wildcard stands for each sign that it might read."""
    path = ".".join(re.sub(r"\W", "?", part) for part in node.fqn)
    return f"resource_type:{node.resource_type},fqn:{path}"
