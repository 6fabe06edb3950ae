"""One revision of a project as dbt parses it, in plain values."""

import hashlib
import pickle
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.secrets import hidden
from vouch.dbt_bridge.graph import Graph, Node
from vouch.dbt_bridge.macros import Macros
from vouch.dbt_bridge.outline import is_recorded
from vouch.dbt_bridge.review.rules import rule_arguments
from vouch.dbt_bridge.runner import Dbt

# What the machine lacks is not a fault of the project's files.
_OF_THE_SETUP = ("DbtProfileError", "UninstalledPackagesFoundError", "EnvVarMissingError")
BUILT_KINDS = ("model", "seed", "snapshot")


class Unparsable(Refusal):
    """The project's own files are at fault."""


@dataclass(frozen=True)
class ReviewDbt(Dbt):
    """dbt on a revision that may lie in a temporary folder."""

    start: Path | None = None
    """Where relative paths start, so that both revisions read the same files."""

    @property
    def home(self) -> Path:
        return self.start or self.project.path

    def install_packages(self) -> None:
        from dbt.cli.main import dbtRunner

        folders = "--project-dir", str(self.project.path), "--profiles-dir", str(self.profiles)
        quiet = "--log-level=none", "--log-level-file=none", "--no-send-anonymous-usage-stats"
        with self.session():
            outcome = dbtRunner().invoke(["deps", *folders, *quiet])
        if outcome.exception:
            raise Refusal(hidden(f"`dbt deps` failed: {outcome.exception}"))

    @contextmanager
    def _shared_parse(self) -> Iterator[None]:
        """A review never rests on an earlier parse, and leaves none behind."""
        yield


@dataclass(frozen=True)
class Macro:
    package: str
    name: str
    sql: str


@dataclass(frozen=True)
class Revision:
    dbt: ReviewDbt
    config: Any
    """What dbt made of dbt_project.yml and the profile."""
    graph: Graph
    unit_tests: dict[str, Node]
    disabled: set[str]
    """The names of the nodes that are switched off."""
    macros: dict[str, Macro]
    variables: dict[str, Any]
    """Those of dbt_project.yml. One that is set for a package is named `<package>.<name>`."""
    rules: dict[str, dict[str, dict[str, Any]]]
    """Each rule's arguments, by its model's id and its name."""
    default_selector: Any
    """What a bare `dbt build` selects, if that is not everything."""
    has_hooks: bool
    pickled: bytes

    @classmethod
    def parse(cls, dbt: ReviewDbt, variables: tuple[str, ...]) -> "Revision":
        with dbt.session():
            try:
                manifest = dbt.invoke("parse", "--no-write-json", *variables)
            except Refusal as refusal:
                is_setup = type(refusal.__cause__).__name__ in _OF_THE_SETUP
                raise (refusal if is_setup else Unparsable(str(refusal))) from None
            # A manifest's own way of being pickled mixes up its lookups, which it can make again.
            parts = {
                f.name: getattr(manifest, f.name) for f in fields(manifest) if f.name[0] != "_"
            }
            config, pickled = dbt.config(), pickle.dumps((type(manifest), parts))
            with dbt.quickened():
                rules = rule_arguments(manifest, config)
        graph = Graph({"metadata": {"project_name": config.project_name}} | manifest.flat_graph)
        for node in graph.nodes.values():
            if node["resource_type"] == "seed":
                # dbt does not look into a large one.
                node["raw_code"] = _digest(Path(node["root_path"], node["original_file_path"]))
        return cls(
            dbt,
            config,
            graph,
            {id: test.to_dict(omit_none=False) for id, test in manifest.unit_tests.items()},
            {node.name for nodes in manifest.disabled.values() for node in nodes},
            {id: Macro(m.package_name, m.name, m.macro_sql) for id, m in manifest.macros.items()},
            _flattened(config.vars.to_dict(), config.dependencies),
            rules,
            next((s["definition"] for s in manifest.selectors.values() if s.get("default")), None),
            is_recorded(manifest),
            pickled,
        )

    def manifest(self) -> Any:
        """A copy, since dbt changes the one that it runs."""
        kind, parts = pickle.loads(self.pickled)
        return kind(**parts)

    @cached_property
    def nodes(self) -> dict[str, Node]:
        """With the sources and the unit tests."""
        return self.graph.all | self.unit_tests

    @cached_property
    def labels(self) -> Macros:
        """The package's macros, on a graph in which they can keep what they have worked out."""
        macros = Macros({"nodes": self.graph.nodes, "sources": self.graph.sources})
        macros.context["project_name"] = self.graph.name
        return macros

    @cached_property
    def made_by(self) -> dict[str, str]:
        """For each source that is one of the project's own seeds or models, that node's id."""
        built = {
            place(node): id
            for id, node in self.graph.nodes.items()
            if node["resource_type"] in BUILT_KINDS
        }
        sources = self.graph.sources.items()
        return {id: built[place(source)] for id, source in sources if place(source) in built}

    def parents(self, id: str) -> list[str]:
        if id in self.made_by:
            return [self.made_by[id]]
        declared = self.nodes[id].get("depends_on", {}).get("nodes", [])
        return [parent for parent in declared if parent in self.nodes]

    def relation(self, id: str) -> str:
        return str(self.labels._relation_name(self.nodes[id]))

    def waiver_files(self) -> list[Path]:
        """Those that the project's files name. Some may not exist."""
        root, seeds = self.dbt.project.path, {"waivers", self.variable("vouch_waivers_seed")}
        files = [
            Path(node["root_path"], node["original_file_path"])
            for node in self.graph.nodes.values()
            if node["resource_type"] == "seed" and node["name"] in seeds and self.has_hooks
        ]
        named = self.variable("vouch_waivers_file")
        return [*files, *([root / named] if named else []), root / "warehouse" / "waivers.csv"]

    def variable(self, name: str, default: Any = None) -> Any:
        return self.variables.get(f"{self.graph.name}.{name}", self.variables.get(name, default))


def place(node: Node) -> tuple[str, ...]:
    """Its database, schema and name, in lower case."""
    names = node["database"], node["schema"], node.get("alias") or node["identifier"]
    return tuple(str(name).lower() for name in names)


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _flattened(variables: Mapping[str, Any], packages: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in variables.items():
        is_scope = name in packages and isinstance(value, dict)
        flat |= {f"{name}.{key}": v for key, v in value.items()} if is_scope else {name: value}
    return flat
