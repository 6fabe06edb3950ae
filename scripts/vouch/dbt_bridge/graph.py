"""A project's manifest, and its checks as the package's own macros label them."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from vouch.core.checks import Check
from vouch.core.errors import Refusal
from vouch.dbt_bridge.macros import Macros

Node = dict[str, Any]


class Graph:
    def __init__(self, manifest: dict[str, Any]) -> None:
        self.name: str = manifest["metadata"]["project_name"]
        self.own_packages = {self.name}
        """Those whose models are the project's to answer for."""
        self.nodes: dict[str, Node] = dict(manifest["nodes"])
        self.sources: dict[str, Node] = dict(manifest["sources"])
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
    def macros(self) -> Macros:
        return Macros(self)

    @cached_property
    def checks(self) -> list[Check]:
        return [Check.from_labels(labels) for labels in self.macros._checks()]

    def parents(self, node: Node) -> list[Node]:
        ids = node.get("depends_on", {}).get("nodes", [])
        return [self.all[parent] for parent in ids if parent in self.all]
