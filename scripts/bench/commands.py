"""Every other command, and inputs of other shapes. Each is run once."""

from datetime import timedelta
from pathlib import Path

from bench.builds import build_afresh
from bench.projects import on_duckdb, write_project
from bench.timing import BIN, emptied, show, timed, vouch
from vouch.core.clock import DEMO_TIME
from vouch.core.project import OWN
from vouch.core.warehouse import Warehouse
from vouch.engines.duckdb import connect
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone


def run(olist: Path, work: Path) -> None:
    print("\nOther commands")
    show("--help", vouch("--help"))
    show("coverage", vouch("coverage"))
    for name, arguments in {"demo": ["--demo"], "olist": ["--data", str(olist)]}.items():
        build_afresh(work / name, *arguments)
        _commands_on(work / name, name, work)
    _wide_table(work)
    _many_deliveries(work)
    _long_history(work)


def _commands_on(warehouse: Path, label: str, work: Path) -> None:
    where = ("--warehouse", warehouse)
    show(f"{label}: build again", vouch("build", *where, *["--demo"] * (label != "olist")))
    show(f"{label}: test, compiling", vouch("test", *where))
    show(f"{label}: test", vouch("test", *where))
    show(f"{label}: report", vouch("report", *where))
    show(f"{label}: export", vouch("export", work / "export", *where))


def _wide_table(work: Path) -> None:
    database, names = emptied(work / "wide") / "wide.duckdb", [f"c{n}" for n in range(500)]
    with connect(database) as connection:
        columns = ", ".join(f"hash(n, '{name}') % 1000 as {name}" for name in names)
        connection.execute(f"create table wide as select {columns} from range(100000) as rows (n)")
    tests = [
        {f"vouch.{kind}": {"arguments": {"column_name": name, **arguments}}}
        for name in names
        for kind, arguments in {"required": {}, "in_range": {"min": 0, "max": 999}}.items()
    ]
    project = write_project(database.parent, on_duckdb(database), {"wide": tests})
    label = "1,000 tests on 500 columns and 100,000 rows"
    show(f"{label}: dbt test", timed(BIN / "dbt", "test", cwd=project))
    show(f"{label}: compiling", vouch("test", "--project-dir", project))
    show(f"{label}: vouch test", vouch("test", "--project-dir", project))


def _many_deliveries(work: Path) -> None:
    warehouse, folder = Warehouse(emptied(work / "other")), emptied(work / "files")
    warehouse.claim("deliveries")
    raw, demo = RawZone(warehouse.raw, read_tables(OWN)), OWN / "seeds" / "demo" / "atlasmart"
    raw.load(demo, DEMO_TIME)
    header, sale = (demo / "atlasmart_sales.csv").read_text().splitlines(keepends=True)[:2]
    for delivery in range(1, 500):
        sales = (sale.replace("O1001", f"O{delivery}-{n}") for n in range(100))
        (folder / "atlasmart_sales.csv").write_text(header + "".join(sales))
        raw.load(folder, DEMO_TIME)
        if delivery in (49, 499):
            built = vouch(
                "build", "--warehouse", warehouse.path, "--as-of", DEMO_TIME, exits=(0, 3)
            )
            show(f"build on {delivery + 1} deliveries of 100 sales", built)


def _long_history(work: Path) -> None:
    warehouse = Warehouse(work / "other")
    build_afresh(warehouse.path, "--demo")
    with connect(warehouse.history) as connection:
        for table, changed in {
            "runs": ", run_number - day as run_number, run_at - day * $day as run_at",
            "results": ", run_at - day * $day as run_at",
            "measurements": "",
        }.items():
            connection.execute(
                f"insert into quality.{table} select {table}.* replace (run_id || day as run_id"
                f"{changed}) from quality.{table}, range(1, 365) as days (day)",
                {"day": timedelta(days=1)} if changed else {},
            )
    _commands_on(warehouse.path, "the demo with a year of daily runs", work)
