"""The peer benchmark's 150 checks: `vouch test` beside pandera, Soda, dbt and plain SQL."""

import importlib
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from bench.projects import Output, as_our_test, on_duckdb, write_project
from bench.timing import BIN, Run, compare, side_by_side, timed, vouch

SCALES = (1, 3, 10)
PEERS = {
    "pandera": ("pandera", "run_pandera.py"),
    "Soda": ("soda", "run_soda.py"),
    "dbt test": ("dbt", "run_dbt.py", "--threads", "2"),
    "plain SQL": ("sql", "run_sql.py", "unfused"),
}
OURS, ORDINARY = "vouch test", "vouch test on dbt's project"


class Benchmark:
    """The folder of the peer benchmark, with an environment for each peer."""

    def __init__(self, folder: Path, work: Path) -> None:
        self.folder, self.work = folder, work
        self.venvs = Path(os.environ.setdefault("BENCH_VENVS", str(work / "venvs")))
        os.environ.update(BENCH_WORK=str(work), PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
        sys.path.append(str(folder))
        if not (self.venvs / "pandera").exists():
            timed("bash", folder / "setup.sh")

    def python(self, venv: str) -> Path:
        return self.venvs / venv / "bin" / "python"

    def peer(self, scale: int, venv: str, *command: object) -> Run:
        return timed(self.python(venv), *command, "--scale", scale, cwd=self.folder)

    def database(self, scale: int) -> Path:
        file = self.work / f"olist_sf{scale}.duckdb"
        if not file.exists():
            self.peer(scale, "sql", "gen.py")
        return file

    def our_project(self, name: str, scale: int, output: Output) -> Path:
        checks = importlib.import_module("checks").by_table(scale)
        tests = {table: list(map(as_our_test, listed)) for table, listed in checks.items()}
        return write_project(self.work / name, output, tests)

    def ordinary_project(self, name: str, scale: int) -> Path:
        """A copy, since the peer writes its own on each run, which would make vouch compile."""
        self.database(scale)
        self.peer(scale, *PEERS["dbt test"])
        shutil.rmtree(self.work / name, ignore_errors=True)
        return Path(shutil.copytree(self.work / f"dbt_sf{scale}", self.work / name))


def run(benchmark: Benchmark, runs: int) -> None:
    for scale in SCALES:
        output = on_duckdb(benchmark.database(scale))
        race(
            f"150 checks at scale {scale}",
            {name: partial(benchmark.peer, scale, *command) for name, command in PEERS.items()},
            benchmark.our_project(f"ours_sf{scale}", scale, output),
            benchmark.ordinary_project(f"ordinary_sf{scale}", scale),
            runs,
        )


def race(
    title: str, peers: Mapping[str, Callable[[], Run]], ours: Path, ordinary: Path, runs: int
) -> None:
    test = partial(vouch, "test", "--json", "--project-dir", exits=(1,))
    timings = side_by_side(
        title, {**peers, OURS: partial(test, ours), ORDINARY: partial(test, ordinary)}, runs
    )
    _require_same_failures({name: _failures(timing.output) for name, timing in timings.items()})
    fastest = min(peers.keys() - {"plain SQL"}, key=lambda name: timings[name].seconds)
    for name in (OURS, ORDINARY):
        compare(f"{fastest} against {name}", timings[fastest], timings[name])


def _require_same_failures(counts: dict[str, dict[str, int | None]]) -> None:
    planted = importlib.import_module("gen").planted()
    # Some peers count repeated keys, and others their rows.
    for name, found in counts.items():
        if found.keys() != planted.keys():
            sys.exit(f"{name} disagrees on {sorted(found.keys() ^ planted.keys())}.")
    if counts[OURS] != planted or counts[ORDINARY] != counts["dbt test"]:
        sys.exit("vouch test counts other failing rows than it should.")
    print(f"  All fail the same {len(planted)} checks.")


def _failures(output: str) -> dict[str, int | None]:
    """A peer prints its counts on a last line, vouch prints JSON, and dbt a line for each."""
    if "COUNTS " in output:
        counts = json.loads(output.partition("COUNTS ")[2].partition("\n")[0])
        return {name: count for name, count in counts.items() if count != 0}
    if output.startswith("{"):
        results = json.loads(output)["results"]
        return {r["check_name"]: r["observed"] for r in results if r["status"] != "pass"}
    return {name: int(count) for count, name in re.findall(r"FAIL (\d+) (\w+)", output)}
