"""What a dbt project says about one of its relations, as the package's macros read it."""

from vouch.core.diff import Declared
from vouch.dbt_bridge.graph import Graph, Node
from vouch.dbt_bridge.macros import Macros


def declared_by(graph: Graph, node: Node) -> Declared:
    return Declared.of_model(_macros(graph)._diff_labels(node))


def restricted_by(graph: Graph) -> list[str]:
    """The names of the project's restricted columns."""
    return list(_macros(graph)._restricted_names())


def _macros(graph: Graph) -> Macros:
    return Macros({"nodes": graph.nodes, "sources": graph.sources})
