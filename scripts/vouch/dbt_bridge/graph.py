"""A project's manifest, and its checks as the package's own macros label them.

The macros run here under plain Jinja, so that a project which has never installed them is judged
by the same code as one whose hook calls them.
"""

import json
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.project import OWN

Node = dict[str, Any]
Check = dict[str, Any]

_MACRO_FILES = (
    "sql/arguments.sql",
    "labels/nodes.sql",
    "labels/checks.sql",
    "labels/classify.sql",
    "gate/tiers.sql",
)


class Graph:
    def __init__(self, manifest: dict[str, Any]) -> None:
        self.name: str = manifest["metadata"]["project_name"]
        self.nodes: dict[str, Node] = manifest["nodes"]
        self.sources: dict[str, Node] = manifest["sources"]
        self.all = self.nodes | self.sources

    @classmethod
    def read(cls, path: Path) -> "Graph":
        """From a manifest, or the folder that holds one."""
        path = path / "manifest.json" if path.is_dir() else path
        try:
            return cls(json.loads(path.read_bytes()))
        except (ValueError, KeyError, TypeError):
            raise Refusal(f"{path} is not a dbt manifest.") from None

    @cached_property
    def macros(self) -> SimpleNamespace:
        return _load_macros(self)

    @cached_property
    def checks(self) -> list[Check]:
        return list(self.macros._checks())

    def parents(self, node: Node) -> list[Node]:
        ids = node.get("depends_on", {}).get("nodes", [])
        return [self.all[parent] for parent in ids if parent in self.all]


class _Returned(Exception):
    pass


def _load_macros(graph: Graph) -> SimpleNamespace:
    import jinja2

    def give_back(value: object) -> None:
        raise _Returned(value)

    def refuse(message: str) -> None:
        raise Refusal(message)

    def returning(macro: Callable[..., str]) -> Callable[..., Any]:
        def call(*arguments: object, **named: object) -> Any:
            try:
                return macro(*arguments, **named)
            except _Returned as returned:
                return returned.args[0]

        return call

    macros = SimpleNamespace()
    source = "".join((OWN / "macros" / "vouch" / name).read_text("utf-8") for name in _MACRO_FILES)
    # Jinja exports no name that starts with an underscore.
    template = jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(
        source.replace("{% macro ", "{% macro exported")
    )
    module = template.make_module(
        {
            "vouch": macros,
            "graph": graph,
            "return": give_back,
            "var": lambda _, default: default,
            "modules": {"re": re},
            "exceptions": {"raise_compiler_error": refuse},
        }
    )
    for name, macro in vars(module).items():
        if name.startswith("exported"):
            setattr(macros, name.removeprefix("exported"), returning(macro))
    return macros
