"""What the process that `warm` forks from has done already."""

import gc

import dbt.adapters.duckdb
import dbt.cli.main
import dbt.task.build  # noqa: F401
from dbt.artifacts.resources import NodeConfig, SourceConfig, TestConfig
from dbt.contracts.graph import nodes, unparsed
from dbt.contracts.project import Project

for validated in (
    NodeConfig,
    Project,
    SourceConfig,
    TestConfig,
    nodes.GenericTestNode,
    nodes.ModelNode,
    nodes.SingularTestNode,
    unparsed.UnparsedMacroUpdate,
    unparsed.UnparsedModelUpdate,
    unparsed.UnparsedSourceDefinition,
):
    validated.json_schema()
gc.freeze()
