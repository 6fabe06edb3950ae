"""A project's relations as the tables that laws are learned from."""

from collections.abc import Collection
from functools import cache

from vouch.analysis.prove.relations import Lineage, Relation
from vouch.analysis.prove.scratch import Scratch
from vouch.core.columns import Column, find_column
from vouch.core.suggestions import Table
from vouch.dbt_bridge.macros import Macros

_ADDED_BY_RULES = ("is_verified", "is_quarantined", "quality_issue_reason", "unreadable_values")


def tables_of(lineage: Lineage, scratch: Scratch, studied: Collection[Relation]) -> list[Table]:
    """Those that are built. The ones that are not studied are there to be referred to."""
    macros = Macros({"nodes": lineage.graph.nodes, "sources": lineage.graph.sources})
    restricted = macros._restricted_names()
    verdicts = {*_ADDED_BY_RULES, *(check.flag for check in lineage.graph.checks)}
    tables = []
    for relation in lineage.relations:
        node = relation.nodes[0]
        columns = [c for c in scratch.built_columns(relation) if c.name not in verdicts]
        is_model = node["resource_type"] == "model"
        declared = macros._declarations(node) if is_model else {}
        # A view cannot differ from what it reads, so only a mart is worth comparing all the same.
        is_compared = relation.is_mart or not relation.is_view
        table = Table(
            relation.name,
            relation.sql,
            columns,
            event_time=next(iter(_found(columns, [declared.get("event_time") or ""])), None),
            key=_found(columns, declared.get("key", [])),
            reference=_reference(relation),
            restricted=restricted,
            ancestors=sorted(ancestor.name for ancestor in ancestors(relation)),
            query=relation.query if is_compared else None,
            is_studied=relation in studied,
        )
        tables += [table] if columns else []
    return tables


@cache
def ancestors(relation: Relation) -> frozenset[Relation]:
    return frozenset(relation.inputs).union(*map(ancestors, relation.inputs))


def _found(columns: list[Column], names: list[str]) -> list[str]:
    """As the database spells them, or none if one of them is not a column."""
    found = [find_column(columns, name) for name in names]
    return [column.name for column in found if column] if all(found) else []


def _reference(relation: Relation) -> str:
    node = relation.nodes[0]
    if node["resource_type"] == "source":
        return f"source({node['source_name']!r}, {node['name']!r})"
    version = f", v={node['version']!r}" if node.get("version") else ""
    return f"ref({node['name']!r}{version})"
