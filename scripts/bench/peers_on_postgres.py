"""The same 150 checks on PostgreSQL, beside the peers that run there: Soda and `dbt test`."""

import json
import os
from functools import partial
from pathlib import Path

from bench.peers import Benchmark, race
from bench.timing import BIN, timed
from scratch_postgres import Database
from vouch.core.sql import literal
from vouch.engines import duckdb

SCALE = 1
SODA = "soda-postgres==4.28.0"
# The peer's own runner, with another data source in place of the one that it writes.
_RUN_SODA = """
import json, os
import run_soda

def write(path, content, write=run_soda.write_yaml):
    if "connection" in content:
        content |= {"type": "postgres", "connection": json.loads(os.environ["BENCH_SERVER"])}
    write(path, content)

run_soda.write_yaml = write
run_soda.main()
"""
_IN_POSTGRES = {
    "regexp_matches({{ column_name }}, ": "({{ column_name }} ~ ",
    "group by all": "group by {{ columns | join(', ') }}",
}


def run(benchmark: Benchmark, database: Database, runs: int) -> None:
    _load(benchmark.database(SCALE), database, benchmark.work / "table.csv")
    python = benchmark.python("soda")
    timed(BIN / "uv", "pip", "install", "--quiet", "--compile-bytecode", "-p", python, SODA)
    names = ("host", "port", "user", "password", "database")
    os.environ["BENCH_SERVER"] = json.dumps({n: getattr(database.server, n) for n in names})
    ordinary = _moved(benchmark.ordinary_project("ordinary_postgres", SCALE), database)
    race(
        f"150 checks at scale {SCALE} on PostgreSQL",
        {
            "Soda": partial(benchmark.peer, SCALE, "soda", "-c", _RUN_SODA),
            "dbt test": partial(timed, BIN / "dbt", "test", cwd=ordinary, exits=(1,)),
        },
        benchmark.our_project("ours_postgres", SCALE, database.output()),
        ordinary,
        runs,
    )


def _load(file: Path, database: Database, csv: Path) -> None:
    with duckdb.connect(file, read_only=True) as source, database.connect() as target:
        target.execute("create schema main")
        for (table,) in source.execute("show tables").fetchall():
            columns = ", ".join(
                f"{name} {'double precision' if type == 'DOUBLE' else type}"
                for name, type, *_ in source.execute(f"describe {table}").fetchall()
            )
            target.execute(f"create table main.{table} ({columns})")
            source.execute(f"copy {table} to {literal(csv)}")
            with target.cursor().copy(f"copy main.{table} from stdin (format csv, header)") as copy:
                copy.write(csv.read_bytes())
            target.execute(f"vacuum analyze main.{table}")


def _moved(project: Path, database: Database) -> Path:
    profiles = {"bench": {"target": "dev", "outputs": {"dev": database.output()}}}
    (project / "profiles.yml").write_text(json.dumps(profiles))
    sources, macros = project / "models" / "sources.yml", project / "macros" / "tests.sql"
    declared = json.loads(sources.read_text())
    del declared["sources"][0]["database"]
    sources.write_text(json.dumps(declared))
    for theirs, portable in _IN_POSTGRES.items():
        macros.write_text(macros.read_text().replace(theirs, portable))
    return project
