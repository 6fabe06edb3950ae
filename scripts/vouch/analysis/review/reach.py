"""The nodes that a change alters, and those that depend on them."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from vouch.analysis.review.code import ChangedCode
from vouch.dbt_bridge.graph import Node
from vouch.dbt_bridge.review.revision import Revision

_DEFINING = (
    *("raw_code", "config", "constraints", "test_metadata", "database", "schema", "alias"),
    *("identifier", "quoting", "external", "freshness", "loaded_at_field", "meta", "source_meta"),
    *("given", "expect", "overrides"),
)
_AROUND_EVERY_TEST = ("get_test_sql", "get_limit_subquery_sql")
_LEAST_LIKENESS = 0.8


def changed_nodes(base: Revision, head: Revision, code: ChangedCode) -> set[str]:
    """Those that are new, gone or defined otherwise, or that rest on a changed macro or var."""
    changed = {
        id
        for id, node in (base.nodes | head.nodes).items()
        if _definition(base, id) != _definition(head, id) or causes(node, code)
    }
    # What an opening hook sets up, any node may use.
    if any("on-run-start" in (base.nodes | head.nodes)[id].get("tags", ()) for id in changed):
        return {*base.nodes, *head.nodes}
    return changed


def with_dependents(changed: set[str], *revisions: Revision) -> set[str]:
    children = defaultdict(set)
    for revision in revisions:
        for id in revision.nodes:
            for parent in revision.parents(id):
                children[parent].add(id)
    reached, waiting = set(changed), list(changed)
    while waiting:
        waiting += (new := children[waiting.pop()] - reached)
        reached |= new
    return reached


def causes(node: Node, code: ChangedCode, *, arguments: Any = None) -> set[str]:
    """The changed macros and vars behind a node. `arguments` stand in for a generic test's."""
    kind, config = node["resource_type"], node["config"]
    generic = node.get("test_metadata") or {}
    written = [node.get("raw_code"), generic.get("kwargs") if arguments is None else arguments]
    written += [config.get(name) for name in ("pre-hook", "post-hook", "where")]
    found = {cause for text in _texts(written) for cause in code.behind(text, node["package_name"])}
    if kind == "test":
        names = [*_AROUND_EVERY_TEST, *(["get_where_subquery"] if generic else [])]
        found |= code.behind_macro("materialization_test", directly=True)
        return found.union(*map(code.behind_macro, names))
    if kind in ("model", "seed", "snapshot"):
        return found | code.behind_macro(f"materialization_{config['materialized']}")
    return found


def renamed_models(base: Revision, head: Revision) -> dict[str, str]:
    """For each model that is gone, the id of a new one with much the same SQL."""
    new = [id for id in head.nodes if id.startswith("model.") and id not in base.nodes]
    renamed = {}
    for id in (id for id in base.nodes if id.startswith("model.") and id not in head.nodes):
        words = base.nodes[id]["raw_code"].split()
        likeness = {
            other: SequenceMatcher(None, words, head.nodes[other]["raw_code"].split()).ratio()
            for other in new
        }
        if (
            likeness
            and likeness[best := max(likeness, key=likeness.__getitem__)] >= _LEAST_LIKENESS
        ):
            renamed[id] = best
            new.remove(best)
    return renamed


def _definition(revision: Revision, id: str) -> Any:
    if not (node := revision.nodes.get(id)):
        return None
    columns = [
        (name, column.get("data_type"), column.get("constraints"))
        for name, column in node.get("columns", {}).items()
        if node.get("contract", {}).get("enforced")
    ]
    return [node.get(name) for name in _DEFINING], columns, sorted(revision.parents(id))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
