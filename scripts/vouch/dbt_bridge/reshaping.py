"""Compiles tests again, as if a relation had other columns."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from vouch.core.columns import ColumnChange
from vouch.dbt_bridge.columns import asking_once
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.graph import Node
from vouch.dbt_bridge.plan import Test
from vouch.dbt_bridge.runner import Dbt, _adapter
from vouch.engines.duckdb import read_only_everywhere

Recompile = Callable[[Test, Node, Sequence[ColumnChange]], Test | None]
"""The test as it compiles after changes to the node's columns, or None if it asks for none."""


@contextmanager
def recompiling(dbt: Dbt, compiled: Compiled) -> Iterator[Recompile]:
    adapter = _adapter()
    with dbt.session(), dbt.quickened(), read_only_everywhere(), asking_once(adapter):
        try:
            yield partial(_recompile, adapter, compiled)
        finally:
            adapter.cleanup_connections()


def _recompile(
    adapter: Any, compiled: Compiled, test: Test, node: Node, changes: Sequence[ColumnChange]
) -> Test | None:
    place = node["schema"].lower(), (node.get("identifier") or node["alias"]).lower()
    real_columns, asked = adapter.get_columns_in_relation, []

    def get_columns_in_relation(relation: Any) -> list[Any]:
        columns = {column.name: column for column in real_columns(relation)}
        if (relation.schema.lower(), relation.identifier.lower()) == place:
            asked.append(relation)
            for change in changes:
                if change.new_type:
                    columns[change.name] = adapter.Column(change.name, change.new_type)
                else:
                    columns.pop(change.name, None)
        return list(columns.values())

    with patch.object(adapter, "get_columns_in_relation", get_columns_in_relation):
        again = compiled.compile_again(test)
    return again if asked else None
