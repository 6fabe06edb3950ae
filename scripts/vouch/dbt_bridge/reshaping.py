"""Compiles a test again, as if a relation had other columns."""

from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

from vouch.core.columns import ColumnChange
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.graph import Node
from vouch.dbt_bridge.plan import Test
from vouch.dbt_bridge.runner import Dbt, _adapter
from vouch.engines.duckdb import read_only_everywhere


def compile_reshaped(
    dbt: Dbt, compiled: Compiled, test: Test, node: Node, changes: Sequence[ColumnChange]
) -> Test | None:
    """None if the test's Jinja does not ask for the columns of the node's relation."""
    adapter = _adapter()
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

    with (
        dbt.session(),
        read_only_everywhere(),
        patch.object(adapter, "get_columns_in_relation", get_columns_in_relation),
    ):
        again = compiled.compile_again(test)
    return again if asked else None
