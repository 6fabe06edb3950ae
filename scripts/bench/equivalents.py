"""Each test beside its equivalent in dbt or dbt-utils, on one large table in which all pass."""

import json
import os
import shutil
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from bench.timing import BIN, timed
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
USES = ("first", "later")
"""dbt runs tests in the order of their names. It compiles a macro when a command first calls it."""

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


def run(dbt_utils: Path, work: Path, runs: int) -> None:
    """PostgreSQL is the database that libpq's PGDATABASE, PGHOST, PGPORT and PGUSER name."""
    folder = make_project(dbt_utils, work / "equivalents")
    for target in ["duckdb", *(["postgres"] if "PGDATABASE" in os.environ else [])]:
        timed(BIN / "dbt", "run", "--target", target, cwd=folder)
        turns = [_seconds(folder, target) for _ in range(runs + 1)][1:]
        _print_ratios(target, {test: median(turn[test] for turn in turns) for test in turns[0]})


def _print_ratios(target: str, seconds: dict[str, float]) -> None:
    print(f"\nOne test of {ROWS:,} rows on {target}, as dbt times it: theirs, ours, ratio")
    print(f"  {'':<32}{'a later test of its kind':>26}{'the first of its kind':>28}")
    for name in PAIRS:
        line = f"  {name:<30}"
        for use in reversed(USES):
            theirs, ours = (seconds[f"{use}_{name}_{side}"] for side in SIDES)
            line += f"{theirs:8.3f} s{ours:8.3f} s{ours / theirs:8.2f}"
        print(line, flush=True)


def make_project(dbt_utils: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "models").mkdir(parents=True)
    shutil.copytree(dbt_utils, folder / "dbt_packages" / "dbt_utils")
    shutil.copytree(OWN / "macros" / "vouch", folder / "dbt_packages" / "vouch")
    tests = [
        {test: {"name": f"{use}_{name}_{side}", "arguments": arguments}}
        for use in USES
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
        "profiles.yml": {"bench": {"target": "duckdb", "outputs": _outputs()}},
        "models/tests.yml": {"models": [{"name": "orders", "data_tests": tests}]},
    }
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content))
    for name, query in MODELS.items():
        (folder / "models" / f"{name}.sql").write_text(query)
    return folder


def _outputs() -> dict[str, dict[str, object]]:
    return {
        "duckdb": {"type": "duckdb", "path": "bench.duckdb", "threads": 1},
        "postgres": {
            "type": "postgres",
            "host": os.environ.get("PGHOST", "localhost"),
            "port": int(os.environ.get("PGPORT", 5432)),
            "user": os.environ.get("PGUSER", "postgres"),
            "password": "{{ env_var('PGPASSWORD', '') }}",
            "dbname": os.environ.get("PGDATABASE", ""),
            "schema": "vouch_bench",
            "threads": 1,
        },
    }


def _seconds(folder: Path, target: str) -> dict[str, float]:
    timed(BIN / "dbt", "test", "--target", target, cwd=folder)
    results = json.loads((folder / "target" / "run_results.json").read_bytes())["results"]
    return {result["unique_id"].split(".")[2]: result["execution_time"] for result in results}
