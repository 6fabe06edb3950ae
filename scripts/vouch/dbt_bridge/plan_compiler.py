"""Compiles each test into plain SQL, and notes all that this SQL rests on."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from dbt.adapters.factory import get_adapter
from dbt.clients.jinja import get_rendered
from dbt.context.providers import generate_runtime_model_context
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from vouch.core.checks import Check
from vouch.core.secrets import SECRET_PREFIX
from vouch.dbt_bridge.columns import asking_once, catalogue_digest, file_digests
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.outline import is_recorded, outline
from vouch.dbt_bridge.patches import NODE_CONTEXT
from vouch.dbt_bridge.plan import Test
from vouch.dbt_bridge.targets import DuckDBTarget, attachments
from vouch.dbt_bridge.unit_tests import unit_test_statement
from vouch.dbt_bridge.volatility import Volatility

_PROJECT_FILES = (
    "dbt_project.yml",
    "packages.yml",
    "dependencies.yml",
    "selectors.yml",
    ".dbtignore",
)
_TIME_IN_YAML = re.compile(r"run_started_at|modules\.datetime")


class PlanCompiler:
    def __init__(
        self, task: Any, selected: set[str], profiles: Path, volatility: Volatility
    ) -> None:
        self.task, self.volatility = task, volatility
        self.config, self.manifest = task.config, task.manifest
        self.adapter = get_adapter(self.config)
        self.plan, self.graph = outline(self.manifest, self.config, profiles, selected)
        self.engine: str = self.config.credentials.type
        self.start_hooks = task.get_hooks_by_type("on-run-start")
        self.is_recorded = is_recorded(self.manifest)
        self.unsteady: set[str] = set()
        self.history: list[str] = []
        self.faulted: dict[str, str] = {}
        self.contexts = _kept_contexts(task.compiler)

    def compile(self, with_models: bool) -> Compiled:
        plan, credentials = self.plan, self.config.credentials
        plan.target.require(Path.cwd())
        if self.engine == "duckdb":
            credentials.attach = attachments(credentials)
        plan.paths = self._paths()
        plan.packages = str(Path(self.config.project_root, self.config.packages_install_path))
        models = {}
        with self.adapter.connection_named("master"), asking_once(self.adapter):
            self._forbid_writing()
            plan.needs_dbt = not self._is_tracking()
            if self.is_recorded:
                plan.format_query = self._read_format()
                plan.paths += self._read_waivers()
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
                plan.store_prefix = self._installed_macros()["schema_name"]("")
            # Taken first, so that a change while the tests compile is seen afterwards.
            schemas = self._schemas()
            catalogue = self._answered([catalogue_digest(self.engine, schemas)])
            for node in self.manifest.nodes.values():
                is_query = node.resource_type == "model" and node.language == "sql"
                if is_query and (with_models or node.is_ephemeral) and (sql := self._model(node)):
                    models[node.unique_id] = sql
            for test in plan.tests:
                self._compile_test(test)
            if self.is_recorded:
                self._compile_comparisons(with_proofs=with_models)
            self._compile_unit_tests()
            if plan.unit_tests or plan.comparisons or self.volatility.schemas:
                plan.columns = catalogue | self._other_columns(schemas, catalogue)
        self.adapter.cleanup_connections()

        plan.variables = sorted(self.volatility.variables | set(self.manifest.env_vars))
        plan.warnings_fail = bool(
            get_flags().WARN_ERROR or get_flags().WARN_ERROR_OPTIONS.includes("LogTestResult")
        )
        materialization = self.manifest.find_materialization_macro_by_name(
            self.config.project_name, "test", self.engine
        )
        plan.needs_dbt |= materialization.package_name != "dbt"
        databases = {}
        if isinstance(plan.target, DuckDBTarget):
            plan.needs_dbt |= self._is_only_for_dbt(plan.target)
            attached = {a.alias or Path(a.path).stem: a.path for a in credentials.attach}
            databases = {credentials.database: credentials.path} | attached
        return Compiled(
            plan,
            self.graph,
            databases,
            self._compile_again,
            self._as_of(),
            models,
            self.history,
            self.faulted,
        )

    def _compile_again(self, test: Test) -> Test:
        again = replace(test)
        with self.adapter.connection_named("master"):
            self._forbid_writing()
            self._compile_test(again)
        return again

    def _as_of(self) -> str | None:
        node = next(iter(self.manifest.nodes.values()))
        context = generate_runtime_model_context(node, self.config, self.manifest)
        as_of = context["var"]("vouch_as_of", None)
        return str(as_of) if as_of else None

    def _is_only_for_dbt(self, target: DuckDBTarget) -> bool:
        plan, credentials = self.plan, self.config.credentials
        return bool(
            credentials.secrets or credentials.plugins or credentials.filesystems
            or credentials.is_motherduck
            or any(name.startswith(SECRET_PREFIX) for name in plan.variables)
            # What hooks set up in memory cannot be shared with the tests that dbt runs.
            or (plan.hooks and not target.is_file
                and (plan.unit_tests or any(test.needs_dbt for test in plan.tests)))
        )  # fmt: skip

    def _forbid_writing(self) -> None:
        """A hook's Jinja can run statements. DuckDB's file is already open only for reading."""
        if self.engine == "postgres":
            handle = self.adapter.connections.get_thread_connection().handle
            handle.commit()
            # A query that fails then leaves no aborted transaction for the next test.
            handle.autocommit = True
            handle.cursor().execute("set default_transaction_read_only = on")

    def _schemas(self) -> set[str]:
        """What the names of the project's schemas start with, the package's own included."""
        nodes = [*self.manifest.nodes.values(), *self.manifest.sources.values()]
        schemas = {node.schema for node in nodes}
        return schemas if self.plan.store_prefix is None else schemas | {self.plan.store_prefix}

    def _other_columns(self, schemas: set[str], known: dict[str, str]) -> dict[str, str]:
        """The digests of what the tests asked about outside the catalogue of these schemas."""
        self._reconnect("master")
        queries = [
            catalogue_digest(self.engine, schemas | self.volatility.schemas),
            *file_digests(self.adapter, self.volatility.described),
        ]
        return self._answered([query for query in queries if query not in known])

    def _answered(self, queries: list[str]) -> dict[str, str]:
        return {query: self.adapter.execute(query, fetch=True)[1].rows[0][0] for query in queries}

    def _reconnect(self, name: str) -> None:
        """A query that failed may have left the connection's transaction aborted."""
        self.adapter.connections.release()
        self.adapter.acquire_connection(name)

    def _installed_macros(self) -> Any:
        context = generate_runtime_model_context(self.start_hooks[0], self.config, self.manifest)
        return context["vouch"]

    def _is_tracking(self) -> bool:
        node = next(iter(self.manifest.nodes.values()))
        context = generate_runtime_model_context(node, self.config, self.manifest)

        def render(template: str) -> None:
            with suppress(DbtRuntimeError):
                get_rendered(template, context, node)

        return self.volatility.is_tracking(render)

    def _read_format(self) -> str:
        """Refuses a newer format. The hook is then compiled for the current one, so that its SQL
        can be kept, and the query that is returned tells whether dbt has to migrate first."""
        macros = self._installed_macros()
        macros["_stored_format"]()
        current = self.manifest.flat_graph["vouch_format"] = len(macros["_migrations"]())
        return f"select version = {current} from {macros['_store']('quality', 'format')}"

    def _read_waivers(self) -> list[str]:
        """Read here, they are no one test's query, and their files are in the fingerprint."""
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

    def _compile_test(self, test: Test) -> None:
        node = self.manifest.nodes[test.id]
        if self.is_recorded:
            test.has_waivers = test.name in self.manifest.flat_graph["vouch_waived_checks"]
        before = self.volatility.volatile_reads
        try:
            test.query, context = self._compiled(node)
            _add_statements(test, node.config, context)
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
            or node.config.store_failures_as not in (None, "table", "view", "ephemeral")
            or self._has_time_in_yaml(node)
        )

    def _compiled(self, node: Any) -> tuple[str, Any]:
        """Its SQL, and the context that dbt rendered it in, which is dear to make again."""
        sql = self.task.compiler.compile_node(node, self.manifest, write=False).compiled_code
        kept = self.contexts.pop(node.unique_id, None)
        return sql, kept or generate_runtime_model_context(node, self.config, self.manifest)

    def _compile_comparisons(self, *, with_proofs: bool) -> None:
        plan, macros = self.plan, self._installed_macros()
        plan.judged_before_query = macros["_judged_before"](True)
        labels = macros["_comparisons_of"]({test.checks[0].tested_id for test in plan.tests})
        plan.comparisons = list(map(Check.from_labels, labels))
        if with_proofs:
            for kind in {check["kind"] for check in labels}:
                asked = [check for check in labels if check["kind"] == kind]
                self.faulted[kind] = macros["_comparison_findings"](asked, is_proof=True)
        elif labels:
            findings = macros["_comparison_findings"](labels, is_recorded=True)
            plan.comparison_tally = macros["_tally"](findings)

    def _compile_unit_tests(self) -> None:
        for test in self.plan.unit_tests:
            self._reconnect(test.id)
            test.statement = unit_test_statement(self.task, test.id, self.volatility)
            test.needs_dbt = not test.statement or self._has_time_in_yaml(
                self.manifest.unit_tests[test.id]
            )

    def _has_time_in_yaml(self, node: Any) -> bool:
        root = self.config.load_dependencies()[node.package_name].project_root
        return _reads_time(Path(root, node.original_file_path))

    def _add_tally(self, test: Test, macros: Any) -> None:
        findings = macros["_findings_of_tests"]({test.id: test.query})
        test.tally = macros["_tally"](findings)
        if test.checks[0].keeps_history:
            self.history.append(macros["_assume_history"](findings))

    def _paths(self) -> list[str]:
        """Every project's files, dbt's own and the packages' included, and this package's code."""
        paths = [Path(__file__).parents[1]]
        for project in self.config.load_dependencies().values():
            paths += map(
                partial(Path, project.project_root),
                [*_PROJECT_FILES, *project.all_source_paths, *project.test_paths],
            )
        return sorted(set(map(str, paths)))


def _kept_contexts(compiler: Any) -> dict[str, Any]:
    """From now on it holds the context in which each node was last compiled."""
    contexts: dict[str, Any] = {}

    def keep(node: Any, *given: Any) -> Any:
        contexts[node.unique_id] = make(compiler, node, *given)
        return contexts[node.unique_id]

    if make := NODE_CONTEXT.find():
        setattr(compiler, NODE_CONTEXT.name, keep)
    return contexts


def _add_statements(test: Test, config: Any, context: Any) -> None:
    """What dbt's test materialization runs."""

    def counting(rows: str) -> str:
        conditions = config.fail_calc, config.warn_if, config.error_if
        return str(context["get_test_sql"](rows, *conditions, limit=None))

    rows = context["get_limit_subquery_sql"](test.query, config.limit)
    test.statement = counting(rows)
    if context["should_store_failures"]() and config.store_failures_as != "view":
        temporary = "pg_temp" if context["target"]["type"] == "postgres" else "temp.main"
        test.storing_statements = [
            f"drop table if exists {temporary}.vouch_failures",
            f"create temp table vouch_failures as ({rows}\n)",
            counting("select * from vouch_failures"),
        ]


@cache
def _reads_time(file: Path) -> bool:
    """A test's config is rendered while dbt parses, where it is not tracked node by node."""
    return file.suffix != ".sql" and bool(_TIME_IN_YAML.search(file.read_text("utf-8")))
