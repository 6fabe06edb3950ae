"""Each test beside its equivalent in dbt or dbt-utils, on one large table in which all pass."""

import json
import shutil
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from bench.projects import Output, on_duckdb
from bench.timing import BIN, emptied, timed
from scratch_postgres import Database
from vouch.core.project import OWN

ROWS = 5_000_000
ORDERS = f"""
    select
        n as id,
        n % 500000 as customer_id,
        n / 4 as basket,
        n % 4 as line,
        case n % 3 when 0 then 'web' when 1 then 'store' else 'phone' end as channel,
        md5(cast(n as text)) as reference,
        cast((n % 9973) / 10.0 + 1 as decimal(12, 2)) as net,
        cast((n % 9973) / 8.0 + 2 as decimal(12, 2)) as gross,
        cast(n % 977 as float8) as weight,
        timestamp '2020-01-01' + n * interval '10 seconds' as opened_at,
        timestamp '2020-01-01' + n * interval '10 seconds' + interval '5 seconds' as closed_at
    from generate_series(1, {ROWS}) as numbers (n)
"""
MODELS = {
    "orders": ORDERS,
    "copied": "select * from {{ ref('orders') }}",
    "customers": "select n as id from generate_series(0, 499999) as numbers (n)",
    "longer": f"select n as id from generate_series(0, {ROWS}) as numbers (n)",
}
COPIED, CUSTOMERS = "ref('copied')", "ref('customers')"
CHANNELS = ["web", "store", "phone"]
CENTURY = 100 * 366 * 24 * 60
SIDES = ("theirs", "ours")

Test = tuple[str, dict[str, Any]]


def _on(column: str, test: str, **arguments: object) -> Test:
    return test, {"column_name": column, **arguments}


PAIRS: dict[str, tuple[Test, Test]] = {
    "not_null": (_on("reference", "not_null"), _on("reference", "vouch.required")),
    "unique": (_on("id", "unique"), _on("id", "vouch.unique_key")),
    "unique_on_text": (_on("reference", "unique"), _on("reference", "vouch.unique_key")),
    "unique_combination_of_columns": (
        ("dbt_utils.unique_combination_of_columns", {"combination_of_columns": ["basket", "line"]}),
        ("vouch.unique_key", {"columns": ["basket", "line"]}),
    ),
    "accepted_values": (
        _on("channel", "accepted_values", values=CHANNELS),
        _on("channel", "vouch.in_set", values=CHANNELS),
    ),
    "not_accepted_values": (
        _on("channel", "dbt_utils.not_accepted_values", values=["fax", "post"]),
        _on("channel", "vouch.not_in_set", values=["fax", "post"]),
    ),
    "relationships": (
        _on("customer_id", "relationships", to=CUSTOMERS, field="id"),
        _on("customer_id", "vouch.references", to=CUSTOMERS, field="id"),
    ),
    "relationships_where": (
        _on("id", "dbt_utils.relationships_where", to=COPIED, field="id", to_condition="net > 0"),
        _on("id", "vouch.references", to=COPIED, field="id", to_where="net > 0"),
    ),
    "accepted_range": (
        _on("net", "dbt_utils.accepted_range", min_value=0, max_value=5000),
        _on("net", "vouch.in_range", min=0, max=5000),
    ),
    "accepted_range_from": (
        _on("net", "dbt_utils.accepted_range", min_value=0),
        _on("net", "vouch.in_range", min=0),
    ),
    "accepted_range_of_floats": (
        _on("weight", "dbt_utils.accepted_range", min_value=0),
        _on("weight", "vouch.in_range", min=0),
    ),
    "expression_is_true": (
        ("dbt_utils.expression_is_true", {"expression": "net <= gross"}),
        ("vouch.holds", {"expression": "net <= gross"}),
    ),
    "not_empty_string": (
        _on("reference", "dbt_utils.not_empty_string"),
        _on("reference", "vouch.required", missing_values=[""]),
    ),
    "not_null_proportion": (
        _on("reference", "dbt_utils.not_null_proportion", at_least=0.9),
        _on("reference", "vouch.metric", measure="null_share", max=0.1),
    ),
    "at_least_one": (
        _on("reference", "dbt_utils.at_least_one"),
        _on("reference", "vouch.has_values"),
    ),
    "not_constant": (
        _on("customer_id", "dbt_utils.not_constant"),
        _on("customer_id", "vouch.metric", measure="distinct_count", min=2),
    ),
    "recency": (
        ("dbt_utils.recency", {"field": "opened_at", "datepart": "minute", "interval": CENTURY}),
        _on("opened_at", "vouch.fresh", within_minutes=CENTURY),
    ),
    "equal_rowcount": (
        ("dbt_utils.equal_rowcount", {"compare_model": COPIED}),
        ("vouch.reconciles", {"to": COPIED}),
    ),
    "fewer_rows_than": (
        ("dbt_utils.fewer_rows_than", {"compare_model": "ref('longer')"}),
        ("vouch.reconciles", {"to": "ref('longer')", "operator": "<"}),
    ),
    "cardinality_equality": (
        _on("customer_id", "dbt_utils.cardinality_equality", to=COPIED, field="customer_id"),
        ("vouch.reconciles", {"to": COPIED, "group_by": "customer_id"}),
    ),
    "equality": (
        ("dbt_utils.equality", {"compare_model": COPIED, "compare_columns": ["id", "net"]}),
        ("vouch.same_rows", {"to": COPIED, "columns": ["id", "net"]}),
    ),
    "sequential_values": (
        _on("id", "dbt_utils.sequential_values"),
        _on("id", "vouch.in_sequence", step=1),
    ),
    "mutually_exclusive_ranges": (
        (
            "dbt_utils.mutually_exclusive_ranges",
            {"lower_bound_column": "opened_at", "upper_bound_column": "closed_at"},
        ),
        ("vouch.no_overlaps", {"start": "opened_at", "end": "closed_at"}),
    ),
}


def run(dbt_utils: Path, work: Path, database: Database, runs: int) -> None:
    outputs = {"duckdb": on_duckdb(Path("bench.duckdb")), "postgres": database.output()}
    for engine, output in outputs.items():
        # DuckDB's times are short, and one pause of Python's would outweigh them.
        uses = 1 + runs * (3 if engine == "duckdb" else 1)
        folder = _project(dbt_utils, work / "equivalents", output | {"threads": 1}, uses)
        timed(BIN / "dbt", "run", cwd=folder)
        if engine == "postgres":
            # Or the server would do it while the tests run.
            database.query("vacuum analyze")
        timed(BIN / "dbt", "test", cwd=folder)
        results = json.loads((folder / "target" / "run_results.json").read_bytes())["results"]
        _print_ratios(
            engine, {r["unique_id"].split(".")[2]: r["execution_time"] for r in results}, uses
        )


def _print_ratios(engine: str, seconds: dict[str, float], uses: int) -> None:
    """dbt compiles a macro when a command first calls it, so a kind's first use stands apart."""
    print(f"\nOne test of {ROWS:,} rows on {engine}, as dbt times it: theirs, ours, ratio")
    print(f"  {'':<32}{'a later test of its kind':>26}{'the first of its kind':>28}")
    for name in PAIRS:
        line = f"  {name:<30}"
        for among in (range(1, uses), range(1)):
            theirs, ours = (median(seconds[_name(use, name, s)] for use in among) for s in SIDES)
            line += f"{theirs:8.3f} s{ours:8.3f} s{ours / theirs:8.2f}"
        print(line, flush=True)


def _name(use: int, pair: str, side: str) -> str:
    """dbt runs tests in the order of their names."""
    return f"use_{use:02}_{pair}_{side}"


def _project(dbt_utils: Path, folder: Path, output: Output, uses: int) -> Path:
    (emptied(folder) / "models").mkdir()
    shutil.copytree(dbt_utils, folder / "dbt_packages" / "dbt_utils")
    shutil.copytree(OWN / "macros" / "vouch", folder / "dbt_packages" / "vouch")
    tests = [
        {test: {"name": _name(use, name, side), "arguments": arguments}}
        for use in range(uses)
        for name, pair in PAIRS.items()
        for side, (test, arguments) in zip(SIDES, pair, strict=True)
    ]
    settings = {
        "+materialized": "table",
        "+meta": {"grain": "id"},
        "+post-hook": "analyze {{ this }}",
    }
    files = {
        "dbt_project.yml": {"name": "bench", "profile": "bench", "models": settings},
        "profiles.yml": {"bench": {"target": "dev", "outputs": {"dev": output}}},
        "models/tests.yml": {"models": [{"name": "orders", "data_tests": tests}]},
    }
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content))
    for name, query in MODELS.items():
        (folder / "models" / f"{name}.sql").write_text(query)
    return folder
