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
            select actual_or_expected, {row_as_text} as vouch_row
            from ({both}
            ) as vouch_both
        ) as vouch_rows
        group by vouch_row
        having count(*) filter (where actual_or_expected = 'actual') * 2 <> count(*)
    ) as vouch_differences
"""
_ROW_AS_TEXT = {
    "duckdb": "to_json(struct_pack(*columns(* exclude actual_or_expected)))",
    "postgres": "regexp_replace(vouch_both::text, ',(actual|expected)[)]$', '')",
}


def unit_test_statement(task: Any, id: str, volatility: Volatility) -> str:
    """It holds while the database's columns do. Empty if only dbt can run the test."""
    engine = task.config.credentials.type
    materialization = task.manifest.find_materialization_macro_by_name(
        task.config.project_name, "unit", engine
    )
    before = volatility.volatile_reads
    try:
        manifest = UnitTestManifestLoader(task.manifest, task.config, {id}).load()
        node = task.compiler.compile_node(manifest.nodes[id], manifest, write=False)
        if volatility.volatile_reads > before or materialization.package_name != "dbt":
            return ""
        context = generate_runtime_model_context(node, task.config, manifest)
        # It reads the columns of a temporary table of its own, which is gone by the next run.
        with volatility.without_columns():
            MacroGenerator(materialization, context)()
    except (DbtBaseException, DatabaseError, KeyError):
        return ""
    both = Path(task.config.project_root, node.build_path).read_text("utf-8")
    return _DIFFERENCES.format(row_as_text=_ROW_AS_TEXT[engine], both=both)
