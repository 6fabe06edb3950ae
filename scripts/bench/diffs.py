"""`vouch diff` beside datacompy on Polars, on two Parquet files of 3 million rows and 9 columns."""

import json
import sys
from pathlib import Path

from bench.timing import BIN, Run, compare, side_by_side, timed, vouch
from vouch.core.sql import literal
from vouch.engines.duckdb import connect

ROWS = 3_000_000
PEER = ("datacompy==1.1.*", "polars")
_ORDERS = """
    select
        n as order_id,
        hash(n, 1) % 500000 as customer_number,
        'SKU-' || hash(n, 2) % 30000 as product,
        ['placed', 'paid', 'shipped', 'delivered'][1 + cast(hash(n, 3) % 4 as integer)] as status,
        cast(1 + hash(n, 4) % 9 as integer) as quantity,
        hash(n, 5) % 100000 / 100 + {raise_} as amount,
        timestamp '2025-01-01' + to_seconds(cast(hash(n, 6) % 31536000 as bigint)) as ordered_at,
        hash(n, 7) % 10 = 0 as is_gift,
        case when n % 5 > 0 then 'Left at door ' || hash(n, 8) % 1000 end as note
    from range({first}, {first} + {rows}) as numbers (n)
    order by {order}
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
    old, new = _files(work)
    python = _peer(work / "venvs" / "datacompy")
    timings = side_by_side(
        f"Two files of {ROWS:,} rows",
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


def _files(work: Path) -> tuple[Path, Path]:
    """The new one is shuffled. It lost and gained 1,000 rows, and 0.1% of its amounts differ."""
    old, new = work / "orders_old.parquet", work / "orders_new.parquet"
    versions = {
        old: _ORDERS.format(first=0, rows=ROWS, raise_=0, order="n"),
        new: _ORDERS.format(first=1000, rows=ROWS, raise_="(n % 1000 = 7)::int", order="hash(n)"),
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
