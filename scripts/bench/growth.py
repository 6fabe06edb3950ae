"""Each feature on made-up files of a usual size and of ten times that. Each is run once."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import openpyxl

from bench.projects import write_project
from bench.timing import BIN, Run, emptied, timed, vouch
from scratch_postgres import Cluster
from vouch.core.sql import literal
from vouch.engines.duckdb import connect

ORDERS = 100_000
SHEET_ROWS = 10_000
TABLES = {
    "orders": """
        select
            'O' || n as order_id,
            'C' || hash(n, 1) % ({orders} // 4) as customer_id,
            ['web', 'store', 'phone'][1 + cast(hash(n, 2) % 3 as integer)] as channel,
            cast(5 + hash(n, 3) % 50000 / 100 as decimal(12, 2)) * {factor} as amount,
            timestamp '2024-01-01' + to_seconds(n * 60000000 // {orders}) as ordered_at
        from range({first}, {last}) as numbers (n)
    """,
    "customers": """
        select 'C' || n as customer_id, 'Town ' || hash(n, 4) % 900 as city
        from range({orders} // 4) as numbers (n)
    """,
}
Timings = Iterator[tuple[str, Run]]


def run(work: Path, cluster: Cluster) -> None:
    usual, tenfold = (dict(_features(emptied(work / "growth"), cluster, n)) for n in (1, 10))
    print(f"\nOn {ORDERS:,} orders, and on ten times as many")
    for name, small in usual.items():
        large = tenfold[name]
        figures = (f"{run.seconds:8.2f} s{run.megabytes:7,.0f} MB" for run in (small, large))
        print(
            f"  {name:<40}{''.join(figures)}{large.seconds / small.seconds:6.1f} times", flush=True
        )


def _features(folder: Path, cluster: Cluster, scale: int) -> Timings:
    yield from _deliveries(folder, ORDERS * scale)
    yield from _workbooks(folder, SHEET_ROWS * scale)
    yield from _on_postgres(folder / "served", cluster, ORDERS * scale)


def _deliveries(folder: Path, orders: int) -> Timings:
    """Two good exports, a delta, and then an export in cents, which is held and withdrawn."""
    project = folder / "shop"

    def command(*arguments: object, exits: tuple[int, ...] = (0,)) -> Run:
        return vouch(*arguments, "--project-dir", project, exits=exits)

    def export(name: str, last: float, first: float = 0, factor: int = 1) -> Path:
        sizes = {"first": int(orders * first), "last": int(orders * last), "orders": orders}
        files = emptied(folder / name)
        with connect() as connection:
            for table, query in TABLES.items():
                rows = query.format(**sizes, factor=factor)
                connection.execute(f"copy ({rows}) to {literal(files / f'{table}.csv')}")
        return files

    first, second = export("first", 0.98), export("second", 0.99)
    yield "add", command("add", "--data", first, "--domain", "shop")
    yield "The first build", command("build", "--data", first)
    yield "A build with the comparison", command("build", "--data", second)
    yield "A build on a delta", command("build", "--delta", "--data", export("delta", 1, 0.99))
    yield "suggest", command("suggest")
    held = command("build", "--json", "--data", export("cents", 1, factor=100), exits=(1, 3))
    yield "A build that is held", held
    results = json.loads(held.output)["results"]
    check = next(
        r["check_name"]
        for r in results
        if r["check_name"].endswith("values_kept") and r["status"] == "fail"
    )
    yield "status", command("status")
    yield "diff, with every row changed", command("diff")
    yield "explain", command("explain", check)
    yield "report", command("report")
    yield "withdraw", command("withdraw", 4, "--by", "Operations", "--reason", "In cents")
    yield "The build after that", command("build")


def _workbooks(folder: Path, rows: int) -> Timings:
    file, book = folder / "orders.xlsx", openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    with connect() as connection:
        found = connection.execute(
            TABLES["orders"].format(first=0, last=rows, orders=rows, factor=1)
        )
        for row in [[column[0] for column in found.description], *found.fetchall()]:
            sheet.append(row)
    book.save(file)
    again = shutil.copy(file, folder / "again.xlsx")
    yield "diff of workbooks a tenth that size", vouch("diff", file, again, "--key", "order_id")


def _on_postgres(project: Path, cluster: Cluster, orders: int) -> Timings:
    write_project(project, cluster.database().output(), {}, with_package=False)
    (project / "models" / "marts").mkdir()
    (project / "models" / "marts" / "fct_orders.sql").write_text(f"""
        {{{{ config(materialized='table', meta={{'grain': 'order_id'}}) }}}}
        select
            n as order_id,
            md5(cast(n % 9973 as text)) as customer_id,
            cast(5 + n % 49999 / 100.0 as numeric(12, 2)) as amount,
            timestamp '2024-01-01' + n * interval '50 seconds' as ordered_at
        from generate_series(1, {orders}) as numbers (n)
    """)
    command = partial(timed, BIN / "vouch", cwd=project)
    command("init")
    yield "Publishing on PostgreSQL", command("build")
    yield "The same with the comparison", command("build")
