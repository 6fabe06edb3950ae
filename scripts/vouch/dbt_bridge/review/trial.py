"""Builds and tests the part of a revision that a change reaches, in the sandbox."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

from vouch.core.checks import Check
from vouch.core.errors import Refusal
from vouch.core.progress import count_nodes
from vouch.core.project import Project
from vouch.core.sql import identifier
from vouch.dbt_bridge.outline import outline
from vouch.dbt_bridge.patches import Method, replacing
from vouch.dbt_bridge.plan import DbtResult, Plan, Test
from vouch.dbt_bridge.review.confinement import Confinement
from vouch.dbt_bridge.review.revision import BUILT_KINDS, ReviewDbt, Revision, place
from vouch.dbt_bridge.review.sandbox import Sandbox
from vouch.dbt_bridge.runner import Invocation

WAIT_FOR_TESTS = Method("dbt.compilation:Linker", "add_test_edges", "self manifest")
_TAG = "vouch_review"
_SELECTION = (f"--select=tag:{_TAG}", "--indirect-selection=empty")
# Whatever the project's flags or the environment say.
_IN_FULL = ("--no-empty", "--no-defer", "--no-fail-fast", "--no-use-colors", "--no-write-json")


@dataclass(frozen=True)
class _ConfinedDbt(ReviewDbt):
    manifest: Callable[[], Any] | None = None
    confinement: Confinement | None = None

    def invoke(self, *arguments: str, parsed: Any = None, on_node: Any = None) -> Any:
        assert self.manifest and self.confinement
        with self.confinement.applied():
            return super().invoke(*arguments, parsed=parsed or self.manifest(), on_node=on_node)


@dataclass(frozen=True)
class Ran:
    plan: Plan
    """Has a test for each selected one, and for each node that failed to build."""
    results: dict[str, DbtResult]


class Trial:
    """A parent that the change does not reach is read where it is, and built only if it is not
    there. `shared` has those that the other revision's trial has built, with their schemas."""

    def __init__(
        self,
        revision: Revision,
        sandbox: Sandbox,
        side: str,
        reached: Collection[str],
        variables: tuple[str, ...],
        shared: Mapping[str, str] | None = None,
    ) -> None:
        self.revision, self._sandbox, self._variables = revision, sandbox, variables
        self.schema = f"{sandbox.name}_{side}"
        self.reached = {id for id in reached if id in revision.nodes}
        self.published = self.reached & set(revision.labels._published_ids())
        self._shared = dict(shared or {})
        self.missing, self.reused = self._parents(sandbox.relations())
        originals = sorted({place(node)[:2] for node in revision.graph.nodes.values()})
        self.schemas = self._shared | {
            id: f"{self.schema}_{originals.index(place(node)[:2])}"
            for id, node in revision.graph.nodes.items()
            if id in self.reached | self.missing and node["resource_type"] != "operation"
        }
        self.built: set[str] = set()

    @property
    def wanted(self) -> set[str]:
        """The tables and views that the change reaches."""
        return {id for id in self.reached if self._is_stored(id)}

    @property
    def judged(self) -> set[str]:
        """The ids under which the results of the checks that the change reaches are recorded."""
        tests = (self.revision.nodes[id] for id in self.reached)
        holding = (t for t in tests if (t.get("test_metadata") or {}).get("name") == "rules_hold")
        return self.reached | {test["attached_node"] for test in holding}

    def run(self) -> Ran | None:
        """None if there is nothing to build or to test."""
        tests = {id for id in self.reached if id.startswith(("test.", "unit_test."))}
        if not (selected := self.wanted | self.missing | tests):
            return None
        with self._sandbox.session() as session:
            # The project's hooks may take `target.schema` for granted.
            session.execute(f"create schema {identifier(self.schema)}")
        dbt = self.invocation(selected).dbt
        manifest = self._manifest(selected)
        with dbt.session(), _past_failures():
            arguments = *_IN_FULL, *_SELECTION, *self._variables
            run = dbt.invoke("build", *arguments, parsed=manifest, on_node=count_nodes)
            plan, graph = outline(manifest, dbt.config(), dbt.profiles, tests)

        results = {id: DbtResult("error", message="dbt did not run it.") for id in tests}
        for result in run.results:
            node, status = result.node, str(result.status)
            if node.resource_type == "operation" and status == "error":
                raise Refusal(f"A hook failed: {result.message}")
            results[node.unique_id] = DbtResult(status, result.failures or 0, result.message or "")
            if status == "success" and node.resource_type in BUILT_KINDS:
                self.built.add(node.unique_id)
            elif status == "error" and node.resource_type in BUILT_KINDS:
                labels = graph.macros._build_failure(node.unique_id, node.name, node.name)
                plan.tests.append(
                    Test(node.unique_id, node.name, [Check.from_labels(labels)], True)
                )
        return Ran(plan, results)

    def invocation(self, selected: Collection[str], **environment: str) -> Invocation:
        """dbt on these nodes, where this trial builds them."""
        dbt = self.revision.dbt
        confined = _ConfinedDbt(
            Project(dbt.project.path, self._sandbox.profiles(self.schema)),
            dbt.output,
            dbt.target,
            {**dbt.environment, **environment},
            start=dbt.home,
            manifest=partial(self._manifest, selected),
            confinement=self._sandbox.confinement,
        )
        return Invocation(confined, _SELECTION, self._variables)

    def sql_name(self, id: str) -> str:
        """Of a model that this trial built."""
        alias, config = self.revision.nodes[id]["alias"], self.revision.config
        name = identifier(alias) if config.quoting["identifier"] else alias
        return f"{identifier(self._sandbox.catalog, self.schemas[id])}.{name}"

    def _is_stored(self, id: str) -> bool:
        node = self.revision.nodes[id]
        return node["resource_type"] in BUILT_KINDS and (
            node["config"]["materialized"] != "ephemeral" or id in self.published
        )

    def _parents(self, existing: set[tuple[str, ...]]) -> tuple[set[str], set[str]]:
        """Those that have to be built, and those that are read where they are."""
        missing: set[str] = set()
        reused: set[str] = set()
        waiting, seen = list(self.reached), self.reached | set(self._shared)
        while waiting:
            for parent in set(self.revision.parents(waiting.pop())) - seen:
                seen.add(parent)
                is_stored = self._is_stored(parent)
                if is_stored and place(self.revision.nodes[parent]) in existing:
                    reused.add(parent)
                else:
                    missing |= {parent} if is_stored else set()
                    waiting.append(parent)
        return missing, reused

    def _manifest(self, selected: Collection[str]) -> Any:
        manifest, judged = self.revision.manifest(), self.judged
        for id, node in manifest.nodes.items():
            if id in self.schemas:
                self._move(node, self.schemas[id])
            if id in selected:
                node.tags = [*node.tags, _TAG]
            if id not in judged | self.missing and "vouch_rules" in (node.config.meta or {}):
                # The hook would judge the real table.
                node.config.meta["vouch_rules"]["rules"] = []
        for id, test in manifest.unit_tests.items():
            test.schema = self.schema
            test.config.tags = [_TAG] if id in selected else []
        self._follow_sources(manifest)
        _without_closing_hooks(manifest)
        manifest.build_flat_graph()
        return manifest

    def _move(self, node: Any, schema: str) -> None:
        node.database, node.schema = self._sandbox.catalog, schema
        if node.resource_type == "test":
            return
        if node.config.materialized == "external" or (
            node.config.materialized == "ephemeral" and node.unique_id in self.published
        ):
            node.config.materialized = "table"
        if node.config.materialized != "ephemeral":
            node.relation_name = self.sql_name(node.unique_id)

    def _follow_sources(self, manifest: Any) -> None:
        """A source that the project makes itself is read where that is built, and after it."""
        for id, source in manifest.sources.items():
            maker = self.revision.made_by.get(id)
            if maker in self.schemas:
                source.database, source.schema = self._sandbox.catalog, self.schemas[maker]
                source.identifier = manifest.nodes[maker].alias
                source.relation_name = self.sql_name(maker)
                for node in manifest.nodes.values():
                    if id in node.depends_on_nodes and node.unique_id != maker:
                        node.depends_on.add_node(maker)
            elif source.database == "memory":
                source.database = self._sandbox.catalog


def _without_closing_hooks(manifest: Any) -> None:
    """But for the package's. They change no verdict, and may tell others about the run."""
    closing = [node for node in manifest.nodes.values() if "on-run-end" in node.tags]
    calls = [node.raw_code for node in manifest.nodes.values() if node.resource_type == "operation"]
    # A project may call the package's hook through a macro of its own.
    if "open_quality" not in str(calls) or "record_quality" in str(calls):
        for node in closing:
            if "record_quality" not in node.raw_code:
                node.raw_code = ""


@contextmanager
def _past_failures() -> Iterator[None]:
    """dbt would skip whatever is below a failed test, and so hide the rows that it changes."""
    from dbt.task.build import BuildTask

    skipping = [s for s in BuildTask.MARK_DEPENDENT_ERRORS_STATUSES if s != "fail"]
    with (
        replacing(WAIT_FOR_TESTS, lambda *_: None),
        patch.object(BuildTask, "MARK_DEPENDENT_ERRORS_STATUSES", skipping),
    ):
        yield
