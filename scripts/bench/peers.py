"""The peer benchmark's 150 checks: `vouch test` beside pandera, Soda, dbt and plain SQL."""

import importlib
import json
import os
import shutil
import sys
from functools import partial
from pathlib import Path

from bench.projects import as_our_test, write_project
from bench.timing import BIN, Run, compare, side_by_side, timed, vouch

PEERS = {
    "pandera": ("pandera", "run_pandera.py"),
    "Soda": ("soda", "run_soda.py"),
    "dbt test": ("dbt", "run_dbt.py", "--threads", "2"),
    "plain SQL": ("sql", "run_sql.py", "unfused"),
}


def run(benchmark: Path, work: Path, runs: int) -> None:
    venvs = Path(os.environ.setdefault("BENCH_VENVS", str(work / "venvs")))
    os.environ.update(BENCH_WORK=str(work), PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    sys.path.append(str(benchmark))
    if not (venvs / "pandera").exists():
        timed("bash", benchmark / "setup.sh")
    for scale in (1, 10):
        _run_at(scale, benchmark, venvs, work, runs)


def _run_at(scale: int, benchmark: Path, venvs: Path, work: Path, runs: int) -> None:
    def peer(venv: str, *command: str) -> Run:
        return timed(venvs / venv / "bin" / "python", *command, "--scale", scale, cwd=benchmark)

    database = work / f"olist_sf{scale}.duckdb"
    if not database.exists():
        peer("sql", "gen.py")
    checks = importlib.import_module("checks").by_table(scale)
    tests = {table: list(map(as_our_test, listed)) for table, listed in checks.items()}
    projects = {
        "vouch test": write_project(work / f"ours_sf{scale}", database, tests),
        "vouch test on dbt's project": work / f"ordinary_sf{scale}",
    }
    # The peer writes its project again on each run, which would make vouch compile again.
    peer(*PEERS["dbt test"])
    shutil.copytree(work / f"dbt_sf{scale}", work / f"ordinary_sf{scale}", dirs_exist_ok=True)
    timings = side_by_side(
        f"150 checks at scale {scale}",
        {name: partial(peer, *command) for name, command in PEERS.items()}
        | {
            name: partial(vouch, "test", "--json", "--project-dir", project, exits=(1,))
            for name, project in projects.items()
        },
        runs,
    )

    planted = importlib.import_module("gen").planted()
    counts = {name: _failures(timing.output) for name, timing in timings.items()}
    # Some peers count repeated keys, and others their rows.
    for name, found in counts.items():
        if found.keys() != planted.keys():
            sys.exit(f"{name} disagrees on {sorted(found.keys() ^ planted.keys())}.")
    if (
        counts["vouch test"] != planted
        or counts["vouch test on dbt's project"] != counts["dbt test"]
    ):
        sys.exit("vouch test counts other failing rows than it should.")
    print(f"  All fail the same {len(planted)} checks.")
    fastest = min(("pandera", "Soda", "dbt test"), key=lambda name: timings[name].seconds)
    compare(f"{fastest} against vouch test", timings[fastest], timings["vouch test"])
    compare("On dbt's project", timings["dbt test"], timings["vouch test on dbt's project"])


def _failures(output: str) -> dict[str, int | None]:
    """A peer prints its counts on a last line; vouch prints JSON."""
    if "COUNTS " in output:
        counts = json.loads(output.partition("COUNTS ")[2].partition("\n")[0])
        return {name: count for name, count in counts.items() if count != 0}
    results = json.loads(output)["results"]
    return {r["check_name"]: r["observed"] for r in results if r["status"] != "pass"}
