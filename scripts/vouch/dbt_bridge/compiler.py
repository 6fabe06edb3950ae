"""Has `dbt test` select and compile, and takes down the SQL where it would have run it."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dbt.adapters.factory import get_adapter
from dbt.context.providers import generate_runtime_model_context
from dbt.flags import get_flags
from dbt.task.test import TestTask
from dbt_common.exceptions import DbtRuntimeError

from vouch.core.checks import Check
from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.sql import literal
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.plan import Database, Plan, Test
from vouch.dbt_bridge.runner import Invocation
from vouch.dbt_bridge.volatility import Volatility, tracking_volatility
from vouch.engines.duckdb import (
    read_only_everywhere,
)

_PROJECT_FILES = (
    "dbt_project.yml",
    "packages.yml",
    "dependencies.yml",
    "selectors.yml",
    ".dbtignore",
)
_TIME_IN_YAML = re.compile(r"run_started_at|modules\.datetime")


@dataclass
class Compiled:
    plan: Plan
    graph: Graph
    databases: dict[str, str]
    """The path of the profile's database and of each attachment, by name."""
    models: dict[str, str] = field(default_factory=dict)
    """The SQL of each model that is a plain query, if asked for."""
    history: list[str] = field(default_factory=list)
    """SQL that gives the tests against earlier runs something to compare with, likewise."""


def compile_project(invocation: Invocation, *, with_models: bool = False) -> Compiled:
    """Nothing is written to the database, and no hook runs."""
    say("Compiling")
    compiled: list[Compiled] = []

    def instead_of_running(task: Any, selected: set[str]) -> Any:
        compiled.append(_Compiler(task, volatility).compile(selected, with_models))
        return task.get_result([], 0.0, datetime.now(UTC).replace(tzinfo=None))

    arguments = ["--exclude-resource-type", "unit_test", "--no-write-json", *invocation.variables]
    with (
        tracking_volatility() as volatility,
        read_only_everywhere(),
        patch.object(TestTask, "execute_with_hooks", instead_of_running),
    ):
        invocation.dbt.run("test", *arguments, *invocation.selection)
    if not compiled:
        raise Refusal(f"No data test of {invocation.dbt.project.path} is selected.")
    compiled[0].plan.paths.append(str(invocation.dbt.profiles_folder() / "profiles.yml"))
    return compiled[0]


class _Compiler:
    def __init__(self, task: Any, volatility: Volatility) -> None:
        self.task, self.volatility = task, volatility
        self.config, self.manifest = task.config, task.manifest
        self.adapter = get_adapter(self.config)
        if self.adapter.type() != "duckdb":
            raise Refusal(
                f"The target is {self.adapter.type()}, and this command needs dbt-duckdb."
            )
        self.graph = Graph(
            {"metadata": {"project_name": self.config.project_name}} | self.manifest.flat_graph
        )
        self.checks: dict[str, list[Check]] = {}
        for check in self.graph.checks:
            self.checks.setdefault(check.unique_id, []).append(check)
        self.start_hooks = task.get_hooks_by_type("on-run-start")
        self.is_recorded = any("open_quality" in hook.raw_code for hook in self.start_hooks)
        self.unsteady: set[str] = set()
        self.history: list[str] = []

    def compile(self, selected: set[str], with_models: bool) -> Compiled:
        credentials = self.config.credentials
        plan = Plan(_database(credentials), paths=self._paths())
        models = {}
        with self.adapter.connection_named("master"):
            if self.is_recorded:
                self._read_format()
            before = self.volatility.volatile_reads
            context: dict[str, list[str]] = {"database_schemas": [], "schemas": [], "results": []}
            try:
                plan.hooks = [
                    self.task.get_hook_sql(self.adapter, h, 1, 1, context) for h in self.start_hooks
                ]
            except DbtRuntimeError:
                plan.needs_dbt = True
            plan.needs_dbt |= self.volatility.volatile_reads > before
            if self.is_recorded:
                plan.paths += self._read_waivers()
                plan.store_prefix = self._installed_macros()["schema_name"]("")
            for node in self.manifest.nodes.values():
                is_query = node.resource_type == "model" and node.language == "sql"
                if is_query and (with_models or node.is_ephemeral) and (sql := self._model(node)):
                    models[node.unique_id] = sql
            plan.tests = [self._test(self.manifest.nodes[id]) for id in sorted(selected)]
        self.adapter.cleanup_connections()
        thresholds = [check.error_if for test in plan.tests for check in test.checks]
        plan.results_query = self.graph.macros._results("reached", "tally", thresholds)
        plan.verdict_query = self.graph.macros._verdict("results")

        plan.variables = sorted(self.volatility.variables | set(self.manifest.env_vars))
        plan.warnings_fail = bool(
            get_flags().WARN_ERROR or get_flags().WARN_ERROR_OPTIONS.includes("LogTestResult")
        )
        materialization = self.manifest.find_materialization_macro_by_name(
            self.config.project_name, "test", "duckdb"
        )
        plan.needs_dbt |= bool(
            materialization.package_name != "dbt"
            or credentials.secrets or credentials.plugins or credentials.filesystems
            or credentials.is_motherduck
            or any(name.startswith("DBT_ENV_SECRET") for name in plan.variables)
        )  # fmt: skip
        attached = {a.alias or Path(a.path).stem: a.path for a in credentials.attach or ()}
        databases = {credentials.database: credentials.path} | attached
        return Compiled(plan, self.graph, databases, models, self.history)

    def _installed_macros(self) -> Any:
        context = generate_runtime_model_context(self.start_hooks[0], self.config, self.manifest)
        return context["vouch"]

    def _read_format(self) -> None:
        """Read here, it is no query of the hook's, whose SQL can then be kept."""
        macros = self._installed_macros()
        if "_stored_format" not in macros:
            raise Refusal(
                "The project's vouch package is older than this command. Give it the same "
                "revision in packages.yml, and run `dbt deps`."
            )
        macros["_stored_format"]()

    def _read_waivers(self) -> list[str]:
        """Read here, they are no one test's query, and their files are among those watched."""
        macros = self._installed_macros()
        macros["_waived_checks"]()
        return list(macros["_waiver_files"]())

    def _model(self, node: Any) -> str | None:
        before = self.volatility.volatile_reads
        try:
            sql = self.task.compiler.compile_node(node, self.manifest, write=False).compiled_code
        except DbtRuntimeError:
            return None
        if node.is_ephemeral and (
            self.volatility.volatile_reads > before or self._reads_unsteady(node)
        ):
            self.unsteady.add(node.unique_id)
        return str(sql) if node.get_materialization() in ("table", "view", "ephemeral") else None

    def _reads_unsteady(self, node: Any) -> bool:
        ephemeral = (self.manifest.nodes[cte.id] for cte in node.extra_ctes)
        return any(parent.unique_id in self.unsteady for parent in ephemeral)

    def _test(self, node: Any) -> Test:
        flat = self.graph.nodes[node.unique_id]
        own = self.checks.get(node.unique_id)
        checks = own or [
            Check.from_labels(self.graph.macros._test_check(flat)),
            *self.checks.get(node.attached_node, ()),
        ]
        test = Test(node.unique_id, node.name, checks, node.config.severity.lower() == "error")
        before = self.volatility.volatile_reads
        try:
            test.query = self.task.compiler.compile_node(
                node, self.manifest, write=False
            ).compiled_code
            context = generate_runtime_model_context(node, self.config, self.manifest)
            config = node.config
            limited = context["get_limit_subquery_sql"](test.query, config.limit)
            test.statement = context["get_test_sql"](
                limited, config.fail_calc, config.warn_if, config.error_if, limit=None
            )
            test.is_held_to_warning = "false as should_error" in test.statement
            if self.is_recorded:
                self._add_tally(test, context["vouch"])
        except DbtRuntimeError as error:
            test.problem = str(error)
        test.needs_dbt = bool(
            test.problem
            or self.volatility.volatile_reads > before
            or self._reads_unsteady(node)
            or getattr(node.config, "sql_header", None)
            or _has_time_in_yaml(
                self.config.dependencies[node.package_name].project_root, node.original_file_path
            )
        )
        return test

    def _add_tally(self, test: Test, macros: Any) -> None:
        findings = macros["_findings_of_tests"]({test.id: test.query})
        test.tally = macros["_tally"](findings)
        test.has_waivers = test.name in macros["_waived_checks"]()
        if test.checks[0].keeps_history:
            self.history.append(macros["_assume_history"](findings))

    def _paths(self) -> list[str]:
        """Every project's files, dbt's own and the packages' included, and this package's code."""
        paths = [
            Path(__file__).parents[1],
            Path(self.config.project_root, self.config.packages_install_path),
        ]
        for project in self.config.dependencies.values():
            paths += map(
                partial(Path, project.project_root),
                [*_PROJECT_FILES, *project.all_source_paths, *project.test_paths],
            )
        return sorted(set(map(str, paths)))


@cache
def _has_time_in_yaml(root: str, name: str) -> bool:
    """A test's config is rendered while dbt parses, where it is not watched node by node."""
    return not name.endswith(".sql") and bool(
        _TIME_IN_YAML.search(Path(root, name).read_text("utf-8"))
    )


def _database(credentials: Any) -> Database:
    extensions = [e if isinstance(e, str) else e["name"] for e in credentials.extensions or ()]
    return Database(
        path=credentials.path,
        config=dict(credentials.config_options or {}),
        setup=[f"load {literal(name)}" for name in extensions]
        + [attachment.to_sql() for attachment in credentials.attach or ()],
        settings=[f"set {name} = {literal(value)}" for name, value in credentials.settings.items()],
    )
