"""`vouch build` in other projects, beside each project's own `dbt build` without vouch.

    python -m bench.adopters PROJECT... [--target NAME] [--runs N]

Give projects that have not adopted vouch, with their packages installed and their sources loaded.
Each is copied twice, so a profile's DuckDB file must have a relative path.
"""

import argparse
import os
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bench.timing import BIN, side_by_side, timed


def run(projects: Sequence[Path], work: Path, runs: int, target: str | None = None) -> None:
    """After the turn that is not counted, both have a parse to reuse, and vouch a baseline."""
    build = ["build", *(["--target", target] if target else [])]
    for project in projects:
        plain, gated = (_copy(project, work / "adopters" / kind) for kind in ("plain", "gated"))
        timed(BIN / "vouch", "init", cwd=gated)
        contenders = {
            "dbt build": partial(timed, BIN / "dbt", *build, cwd=plain),
            "vouch build": partial(timed, BIN / "vouch", *build, cwd=gated),
        }
        timings = side_by_side(project.name, contenders, runs)
        ratio = timings["vouch build"].seconds / timings["dbt build"].seconds
        print(f"  vouch build against dbt build: {ratio:.2f} times", flush=True)


def _copy(project: Path, folder: Path) -> Path:
    shutil.rmtree(folder / project.name, ignore_errors=True)
    return Path(shutil.copytree(project, folder / project.name, symlinks=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.adopters")
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT")
    parser.add_argument("--target", help="a target that every project's profile has")
    parser.add_argument("--work", type=Path, default=Path("target/bench"), help="for the copies")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    folder = options.work.resolve()
    os.environ.update(DO_NOT_TRACK="1", XDG_CACHE_HOME=str(folder / "cache"))
    run([path.resolve() for path in options.projects], folder, options.runs, options.target)
