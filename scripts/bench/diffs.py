"""`vouch diff` beside datacompy on Polars, on two Parquet files of 3 million rows and 9 columns."""

import json
import sys
from functools import partial
from pathlib import Path

from bench.timing import BIN, Run, compare, side_by_side, timed, vouch
from vouch.core.sql import literal
from vouch.engines.duckdb import connect

ROWS = 3_000_000
PEER = ("datacompy==1.1.*", "polars")
IDS = {"numbers": "{}", "text": "md5(cast({} as text))"}
"""How the files spell their ids. Text of 32 characters is what Olist's have."""
_ORDERS = """
    select
        {order} as order_id,
        {customer} as customer_id,
        {product} as product_id,
        ['placed', 'paid', 'shipped', 'delivered'][1 + cast(hash(n, 3) % 4 as integer)] as status,
        cast(1 + hash(n, 4) % 9 as integer) as quantity,
        hash(n, 5) % 100000 / 100 + {raise_} as amount,
        timestamp '2025-01-01' + to_seconds(cast(hash(n, 6) % 31536000 as bigint)) as ordered_at,
        hash(n, 7) % 10 = 0 as is_gift,
        case when n % 5 > 0 then 'Left at door ' || hash(n, 8) % 1000 end as note
    from range({first}, {first} + {rows}) as numbers (n)
    order by {order_by}
"""
_DATACOMPY = """
import json, sys
import polars
from datacompy import PolarsCompare

old, new = map(polars.read_parquet, sys.argv[1:])
found = PolarsCompare(old, new, join_columns="order_id")
found.report()
changed = len(found.intersect_rows) - found.count_matching_rows()
print(json.dumps([len(found.df2_unq_rows), len(found.df1_unq_rows), changed]))
"""


def run(work: Path, runs: int) -> None:
    python = _peer(work / "venvs" / "datacompy")
    for ids in IDS:
        _run_on(f"Two files of {ROWS:,} rows, with {ids} for ids", *_files(work, ids), python, runs)


def _run_on(title: str, old: Path, new: Path, python: Path, runs: int) -> None:
    timings = side_by_side(
        title,
        {
            "vouch diff": lambda: vouch("diff", old, new, "--key", "order_id", "--json"),
            "datacompy": lambda: timed(python, "-c", _DATACOMPY, old, new),
        },
        runs,
    )
    ours, theirs = timings["vouch diff"], timings["datacompy"]
    _require_same_counts(ours, theirs)
    compare("as fast as datacompy", theirs, ours)
    print(f"  of its memory: {ours.megabytes / theirs.megabytes:.0%}")


def _files(work: Path, ids: str) -> tuple[Path, Path]:
    """The new one is shuffled. It lost and gained 1,000 rows, and 0.1% of its amounts differ."""
    old, new = work / f"old_with_{ids}.parquet", work / f"new_with_{ids}.parquet"
    numbers = {"order": "n", "customer": "hash(n, 1) % 500000", "product": "hash(n, 2) % 30000"}
    orders = partial(
        _ORDERS.format, rows=ROWS, **{name: IDS[ids].format(n) for name, n in numbers.items()}
    )
    versions = {
        old: orders(first=0, raise_=0, order_by="n"),
        new: orders(first=1000, raise_="(n % 1000 = 7)::int", order_by="hash(n)"),
    }
    with connect() as connection:
        for path, query in versions.items():
            if not path.exists():
                connection.execute(f"copy ({query}) to {literal(path)}")
    return old, new


def _peer(venv: Path) -> Path:
    python = venv / "bin" / "python"
    if not (venv / "installed").exists():
        timed(BIN / "uv", "venv", "--quiet", "--clear", "--python", sys.executable, venv)
        timed(BIN / "uv", "pip", "install", "--quiet", "--compile-bytecode", "-p", python, *PEER)
        (venv / "installed").touch()
    return python


def _require_same_counts(ours: Run, theirs: Run) -> None:
    (found,) = json.loads(ours.output)["relations"]
    counts = [found["added"], found["removed"], found["changed"]]
    if counts != json.loads(theirs.output):
        sys.exit(f"The counts differ: {counts} against {theirs.output}")
