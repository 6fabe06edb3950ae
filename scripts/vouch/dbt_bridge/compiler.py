"""Has `dbt test` select and compile, and takes down the SQL where it would have run it."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from dbt.artifacts.resources.types import NodeType

from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.outline import nothing_selected
from vouch.dbt_bridge.patches import RUN_TESTS, SELECT_TESTS, Unfit, replacing
from vouch.dbt_bridge.plan_compiler import PlanCompiler
from vouch.dbt_bridge.runner import Invocation
from vouch.dbt_bridge.volatility import tracking_volatility
from vouch.engines.duckdb import read_only_everywhere


def compile_project(
    invocation: Invocation,
    *,
    with_models: bool = False,
    with_unit_tests: bool = False,
    selects_models: bool = False,
) -> Compiled:
    """Nothing is written to the database, and no hook runs.

    Where the selection `selects_models`, every data test is compiled, and there need be none.
    """
    unfit = f"The internals of dbt-core {version('dbt-core')} are not those that vouch knows"
    for method in [RUN_TESTS, SELECT_TESTS][: 1 + selects_models]:
        if not method.find():
            raise Unfit(f"{unfit}: {method.name} has changed.")
    say("Compiling")
    compiled: list[Compiled] = []
    problems: list[Refusal] = []

    def instead_of_running(_: Any, task: Any, selected_uids: set[str]) -> Any:
        try:
            every_test = {id for id in task.manifest.nodes if id.startswith("test.")}
            tests = every_test if selects_models else selected_uids
            compiler = PlanCompiler(task, tests, invocation.dbt.profiles, volatility)
            compiled.append(replace(compiler.compile(with_models), selected=set(selected_uids)))
            return task.get_result([], 0.0, datetime.now(UTC).replace(tzinfo=None))
        except Refusal as refusal:
            problems.append(refusal)
            raise
        except (AttributeError, TypeError) as error:
            problems.append(Unfit(f"{unfit}: {error}"))
            raise

    arguments = ["--no-write-json", *invocation.variables, *invocation.selection]
    left_out = [] if with_unit_tests else ["--exclude-resource-type=unit_test"]
    try:
        with (
            tracking_volatility() as volatility,
            read_only_everywhere(),
            replacing(RUN_TESTS, instead_of_running),
            replacing(SELECT_TESTS, _select_models) if selects_models else nullcontext(),
        ):
            run = invocation.dbt.run("test", *arguments, *left_out)
    except Refusal as refusal:
        raise (problems[0] if problems else refusal) from None
    if run.results:
        raise Unfit(f"{unfit}: {RUN_TESTS.name} was not called.")
    if not compiled and selects_models:
        raise Refusal(f"No model of {invocation.dbt.project.path} is selected.")
    if not compiled:
        raise nothing_selected(invocation)
    compiled[0].plan.paths.append(str(invocation.dbt.profiles / "profiles.yml"))
    return compiled[0]


def _select_models(real: Callable[[Any], Any], task: Any) -> Any:
    selector = real(task)
    selector.resource_types = {NodeType.Model}
    return selector
