"""Runs another project's `dbt build`: in its own database, with its own profile and settings."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.location import as_arguments
from vouch.core.progress import count_nodes
from vouch.core.project import Project
from vouch.core.target import DbtRun, Model, Target
from vouch.core.warehouse import BASELINE, FROZEN
from vouch.dbt_bridge.macros import Macros
from vouch.dbt_bridge.patches import Method, replacing
from vouch.dbt_bridge.resolving import remember
from vouch.dbt_bridge.runner import Dbt, _adapter, _connected, refuse_unrecorded
from vouch.engines.duckdb import Connection

SKIP_DEPENDENTS = Method(
    "dbt.task.runnable:GraphRunnableTask", "_mark_dependent_errors", "self node_id result cause"
)
_KEPT_KINDS = ("model", "snapshot")
_FAILED = ("error", "fail", "skipped", "partial success")
# These show what they read at the moment when they are asked.
_LIVE = ("view", "external")
_FREEZE = "create table {{ vouch._new_rows_of(model) }} as select * from {{ this }}"


def project_dbt(project: Project, output: Path, target: str | None) -> Dbt:
    # The setting gives builds a parse of their own. dbt would discard one with other variables.
    return Dbt(project, output, target, {"VOUCH_BUILD": "true"})


@contextmanager
def parsed_project(dbt: Dbt, variables: Mapping[str, Any]) -> Iterator["ParsedProject"]:
    """One session, in which a database in memory lasts from before the build until after it."""
    with dbt.session():
        manifest = dbt.invoke("parse", "--no-write-json", *as_arguments(variables))
        yield ParsedProject(dbt, manifest, variables)


class ParsedProject:
    def __init__(self, dbt: Dbt, manifest: Any, variables: Mapping[str, Any]) -> None:
        self._dbt, self._manifest, self._variables = dbt, manifest, variables
        self._config = dbt.config()
        self.credentials = self._config.credentials
        self.target = Target(
            self._config.project_name,
            self._config.target_name,
            self.credentials.type,
            self.credentials.database,
            self._as_stored("schema", self.credentials.schema),
            self._is_default_target(),
        )

    def remember_target(self) -> None:
        """So that `vouch diff` and `vouch explain` find the database without starting dbt."""
        remember(self._dbt, self._manifest, self._variables)

    @contextmanager
    def duckdb(self) -> Iterator[Connection]:
        """dbt's own connection, which has the profile's attachments, secrets and extensions."""
        with _connected() as adapter:
            yield adapter.connections.get_thread_connection().handle.cursor()

    def build(self, settings: Mapping[str, Any], *, full_refresh: bool) -> DbtRun:
        """`settings` are further variables, which the package reads only while it runs."""
        from dbt_common.invocation import get_invocation_id

        nodes = [n for n in self._manifest.nodes.values() if n.resource_type in _KEPT_KINDS]
        self._refuse_models_in_baseline(nodes)
        names = {n.unique_id: self._place(n)[1:] for n in nodes}
        frozen = self._freeze_published()
        arguments = [
            "--no-write-json",
            *as_arguments({**self._variables, **settings, "vouch_frozen": frozen}),
            *(["--full-refresh"] if full_refresh else []),
        ]
        with replacing(SKIP_DEPENDENTS, _skip_only_to_protect):
            run = self._dbt.invoke("build", *arguments, parsed=self._manifest, on_node=count_nodes)
        refuse_unrecorded(run)

        built = {r.node.unique_id for r in run.results if r.status == "success"}
        baseline = self.target.database, self.target.store(BASELINE)
        models = {
            node.unique_id: Model(
                *names[node.unique_id],
                source=(*baseline, frozen[node.unique_id])
                if node.unique_id in frozen and node.unique_id in built
                else self._place(node),
                description=node.description.strip(),
                columns={c.name: c.description.strip() for c in node.columns.values()},
            )
            for node in nodes
        }
        failures = {r.node.name: str(r.status) for r in run.results if r.status in _FAILED}
        return DbtRun(get_invocation_id(), models, failures)

    def _freeze_published(self) -> dict[str, str]:
        """Give each published model's rows a table. Returns the views' tables, by id."""
        from dbt.artifacts.resources.v1.config import Hook

        macros = Macros(self._manifest.flat_graph, self.target.engine)
        macros.context["project_name"] = self.target.project
        frozen, stand_ins = {}, {}
        for id in macros._published_ids():
            node, table = self._manifest.nodes[id], FROZEN + sha256(id.encode()).hexdigest()[:16]
            if node.config.materialized in _LIVE:
                node.config.post_hook = [*node.config.post_hook, Hook(_FREEZE)]
                frozen[id] = table
            elif node.config.materialized == "ephemeral":
                stand_ins[id] = replace(deepcopy(node), unique_id=f"{id}.inlined")
                self._make_table(node, table)
        self._stand_in(stand_ins)
        return frozen

    def _make_table(self, node: Any, table: str) -> None:
        node.config.materialized, node.alias = "table", table
        node.database, node.schema = self.target.database, self.target.store(BASELINE)
        node.relation_name = str(_adapter().Relation.create_from(self._config, node))
        self._manifest.flat_graph["nodes"][node.unique_id] = node.to_dict(omit_none=False)

    def _stand_in(self, stand_ins: Mapping[str, Any]) -> None:
        """Whatever reads an ephemeral model still inlines it, and so outlives its table.

        The graph that macros see is left as it was.
        """
        manifest = self._manifest
        for node in stand_ins.values():
            manifest.nodes[node.unique_id] = node
            manifest.ref_lookup.add_node(node)
        for node in (*manifest.nodes.values(), *manifest.unit_tests.values()):
            if not stand_ins.keys().isdisjoint(read := node.depends_on_nodes):
                read[:] = [stand_ins[id].unique_id if id in stand_ins else id for id in read]

    def _refuse_models_in_baseline(self, nodes: list[Any]) -> None:
        schema = self.target.store(BASELINE)
        for node in nodes:
            if node.schema.lower() == schema.lower():
                raise Refusal(
                    f"{node.name} is built in the schema {schema}, where vouch keeps the last "
                    "publication. Give it another schema."
                )

    def _place(self, node: Any) -> tuple[str, str, str]:
        schema = self._as_stored("schema", node.schema)
        return node.database, schema, self._as_stored("identifier", node.alias)

    def _as_stored(self, part: str, name: str) -> str:
        """PostgreSQL folds a name that the project tells dbt not to quote."""
        is_folded = self.credentials.type == "postgres" and not self._config.quoting[part]
        return name.lower() if is_folded else name

    def _is_default_target(self) -> bool:
        from dbt.config.profile import read_profile

        profile = read_profile(str(self._dbt.profiles))[self._config.profile_name]
        is_named = self._dbt.target or os.environ.get("DBT_TARGET")
        return not is_named or self._config.target_name == profile.get("target", "default")


def _skip_only_to_protect(skip: Any, task: Any, node_id: str, result: Any, cause: Any) -> None:
    """dbt skips everything below a failed test, and so hides the other failures.

    That is needed only where something below would keep the bad rows after they are corrected.
    """
    is_failed_test = result.node.resource_type == "test" and result.status != "skipped"
    below = (task.manifest.nodes.get(id) for id in task.graph.get_dependent_nodes(node_id))
    if not is_failed_test or any(node and _leaves_a_trace(node) for node in below):
        skip(task, node_id, result, cause)


def _leaves_a_trace(node: Any) -> bool:
    """Whether building the node does anything that its next build does not undo."""
    if node.resource_type == "test":
        return False
    return bool(
        node.config.materialized not in ("view", "table", "ephemeral")
        or node.language != "sql"
        or any(hook.sql != _FREEZE for hook in (*node.config.pre_hook, *node.config.post_hook))
        or re.search(r"\{[{%][^}]*\bthis\b", node.raw_code)
    )
