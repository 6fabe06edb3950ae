"""`vouch build`, from nothing to published: beside an empty `dbt build`, and from each format."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.projects import on_duckdb, write_project
from bench.timing import BIN, Run, compare, emptied, side_by_side, timed, vouch
from vouch.core.sql import literal
from vouch.engines.duckdb import connect

FORMATS = {
    "CSV": ("csv", ""),
    "JSON Lines": ("jsonl", "(format json)"),
    "JSON": ("json", "(format json, array true)"),
    "Parquet": ("parquet", ""),
}


def run(olist: Path, work: Path, runs: int) -> None:
    afresh = partial(build_afresh, work / "built")
    builds = {"An empty dbt build": empty_build(work), "The demo": lambda: afresh("--demo")}
    for name, form in FORMATS.items():
        builds[f"Olist from {name}"] = partial(afresh, "--data", _saved(olist, work, *form))
    timings = side_by_side("Builds", builds, runs)
    for name in ("JSON Lines", "JSON"):
        compare(f"{name} against CSV", timings[f"Olist from {name}"], timings["Olist from CSV"])


def empty_build(work: Path) -> Callable[[], Run]:
    project = write_project(
        work / "empty", on_duckdb(work / "empty.duckdb"), {}, with_package=False
    )
    return partial(timed, BIN / "dbt", "build", cwd=project)


def build_afresh(warehouse: Path, *arguments: object, exits: tuple[int, ...] = (0,)) -> Run:
    shutil.rmtree(warehouse, ignore_errors=True)
    return vouch("build", "--warehouse", warehouse, *arguments, exits=exits)


def read_text(file: Path) -> str:
    return f"read_csv({literal(file)}, all_varchar = true, quote = '\"', escape = '\"')"


def _saved(olist: Path, work: Path, suffix: str, options: str) -> Path:
    folder = emptied(work / f"olist-{suffix}")
    with connect() as connection:
        for file in olist.iterdir():
            target = literal(folder / f"{file.name.partition('.')[0]}.{suffix}")
            connection.execute(f"copy (from {read_text(file)}) to {target} {options}")
    return folder
