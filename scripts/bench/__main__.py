import argparse
import compileall
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from bench import (
    builds,
    commands,
    deltas,
    diffs,
    equivalents,
    growth,
    lookups,
    peers,
    peers_on_postgres,
    waits,
)
from scratch_postgres import Cluster, find_programs, running

parser = argparse.ArgumentParser(prog="python -m bench")
parser.add_argument("parts", nargs="*", metavar="PART", help="see docs/speed.md; default: all")
parser.add_argument("--peers", type=Path, required=True, help="the peer benchmark's folder")
parser.add_argument("--olist", type=Path, required=True, help="the public Olist files")
parser.add_argument(
    "--dbt-utils", type=Path, default=Path("../shared/dbt_utils"), help="a copy of dbt-utils"
)
parser.add_argument("--synthea", type=Path, help="a copy of OHDSI/dbt-synthea that has been built")
parser.add_argument("--work", type=Path, default=Path("target/bench"), help="for what is made")
parser.add_argument("--runs", type=int, default=3)
options = parser.parse_args()
for folder in (options.peers, options.olist, options.dbt_utils):
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder. See docs/speed.md.")
work, olist, runs = options.work.resolve(), options.olist.resolve(), options.runs
started = ExitStack()


@cache
def benchmark() -> peers.Benchmark:
    return peers.Benchmark(options.peers.resolve(), work)


@cache
def postgres() -> Cluster:
    if not (programs := find_programs()):
        sys.exit("This part needs PostgreSQL's programs: `apt-get install postgresql`.")
    return started.enter_context(running(programs))


def synthea() -> None:
    if options.synthea:
        waits.prove_beside_the_release(options.synthea.resolve(), work)
    else:
        print("\nprove on dbt-synthea is left out. docs/speed.md says how to give it a copy.")


PARTS: dict[str, Callable[[], None]] = {
    "peers": lambda: peers.run(benchmark(), runs),
    "postgres": lambda: peers_on_postgres.run(benchmark(), postgres().database(), runs),
    "lookups": lambda: lookups.run(work, runs),
    "equivalents": lambda: equivalents.run(
        options.dbt_utils.resolve(), work, postgres().database(), runs
    ),
    "builds": lambda: builds.run(olist, work, runs),
    "waits": lambda: waits.run(olist, work, runs),
    "synthea": synthea,
    "diffs": lambda: diffs.run(work, runs),
    "deltas": lambda: deltas.run(olist, work, runs),
    "growth": lambda: growth.run(work, postgres()),
    "commands": lambda: commands.run(olist, work),
    "suite": waits.suite,
}
if unknown := set(options.parts) - PARTS.keys():
    parser.error(f"there is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
work.mkdir(parents=True, exist_ok=True)
os.environ.update(DO_NOT_TRACK="1", XDG_CACHE_HOME=str(work / "cache"))
# As the peers are, and as an installed vouch is.
compileall.compile_dir(Path(__file__).parents[1] / "vouch", quiet=1)
with started:
    for part in options.parts or PARTS:
        PARTS[part]()
