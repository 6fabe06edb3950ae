"""Takes down the SQL that dbt runs for a unit test, so that a pass can be seen without dbt."""

from pathlib import Path
from typing import Any

from dbt.clients.jinja import MacroGenerator
from dbt.context.providers import generate_runtime_model_context
from dbt.parser.unit_tests import UnitTestManifestLoader
from dbt_common.exceptions import DbtBaseException

from vouch.dbt_bridge.volatility import Volatility
from vouch.engines.duckdb import DatabaseError

# As text, rows are the same only if dbt would find them so too. It judges every other case.
_DIFFERENCES = """
    select count(*), false, count(*) > 0
    from (
        select 1
        from (
            select
                actual_or_expected,
                to_json(struct_pack(*columns(* exclude actual_or_expected))) as vouch_row
            from ({}
            )
        )
        group by vouch_row
        having count_if(actual_or_expected = 'actual') * 2 <> count(*)
    )
"""


def unit_test_statement(task: Any, id: str, volatility: Volatility) -> str:
    """It holds while the database's columns do. Empty if only dbt can run the test."""
    materialization = task.manifest.find_materialization_macro_by_name(
        task.config.project_name, "unit", "duckdb"
    )
    before = volatility.volatile_reads - volatility.column_reads
    try:
        manifest = UnitTestManifestLoader(task.manifest, task.config, {id}).load()
        node = task.compiler.compile_node(manifest.nodes[id], manifest, write=False)
        is_volatile = volatility.volatile_reads - volatility.column_reads > before
        if is_volatile or materialization.package_name != "dbt":
            return ""
        context = generate_runtime_model_context(node, task.config, manifest)
        MacroGenerator(materialization, context)()
    except (DbtBaseException, DatabaseError, KeyError):
        return ""
    return _DIFFERENCES.format(Path(task.config.project_root, node.build_path).read_text("utf-8"))
