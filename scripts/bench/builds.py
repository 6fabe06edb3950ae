"""`vouch build`, from nothing to published, beside an empty `dbt build`."""

import shutil
from functools import partial
from pathlib import Path

from bench.projects import on_duckdb, write_project
from bench.timing import BIN, Run, compare, show, side_by_side, timed, vouch
from vouch.core.sql import literal
from vouch.engines.duckdb import connect


def run(olist: Path, work: Path, runs: int) -> None:
    empty = write_project(work / "empty", on_duckdb(work / "empty.duckdb"), {}, with_package=False)
    timings = side_by_side(
        "Builds",
        {
            "An empty dbt build": partial(timed, BIN / "dbt", "build", cwd=empty),
            "The demo": partial(build_afresh, work / "demo", "--demo"),
            "Olist": partial(build_afresh, work / "olist", "--data", olist),
        },
        runs,
    )
    tenfold = build_afresh(work / "tenfold", "--data", _tenfold(olist, work), exits=(0, 1, 3))
    show("Olist ten times over, one run", tenfold)
    for name in ("The demo", "Olist"):
        compare(f"{name} against an empty build", timings[name], timings["An empty dbt build"])
    compare("Ten times the data", tenfold, timings["Olist"])


def build_afresh(warehouse: Path, *arguments: object, exits: tuple[int, ...] = (0,)) -> Run:
    shutil.rmtree(warehouse, ignore_errors=True)
    return vouch("build", "--warehouse", warehouse, *arguments, exits=exits)


def read_text(file: Path) -> str:
    return f"read_csv({literal(file)}, all_varchar = true, quote = '\"', escape = '\"')"


def _tenfold(olist: Path, work: Path) -> Path:
    """Ten copies of each row, with new ids. No waiver covers those, so the gate stops it."""
    folder = work / "tenfold-files"
    if not folder.exists():
        folder.mkdir()
        with connect() as connection:
            for file in olist.iterdir():
                names = [c[0] for c in connection.execute(f"from {read_text(file)}").description]
                columns = ", ".join(
                    f"md5({name} || n) as {name}"
                    if name.endswith("_id") and name != "order_item_id"
                    else name
                    for name in names
                )
                copies = 1 if "translation" in file.name else 10
                query = f"select {columns} from range({copies}) as copies (n), {read_text(file)}"
                connection.execute(f"copy ({query}) to {literal(folder / file.name)}")
    return folder
