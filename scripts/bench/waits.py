"""The longest waits of a working day: the second build, the review, the proofs and the tests."""

import shutil
import sys
from functools import partial
from pathlib import Path

from bench.builds import build_afresh, empty_build
from bench.timing import compare, show, side_by_side, timed, vouch
from vouch.core.project import OWN

RELEASE = "031bde4"
EMPTY = "An empty dbt build"
MART = "models/marts/olist/fct_payments.sql"


def run(olist: Path, work: Path, runs: int) -> None:
    warehouse, project = work / "olist", _with_a_changed_mart(work / "changed")
    build_afresh(warehouse, "--data", olist)
    gate = partial(vouch, "gate", "--base", "HEAD", "--project-dir", project)
    timings = side_by_side(
        "Waits",
        {
            EMPTY: empty_build(work),
            "The second Olist build, with the comparison": partial(
                vouch, "build", "--warehouse", warehouse
            ),
            "gate for one changed mart, on the demo": gate,
            "gate for one changed mart, on Olist": partial(gate, "--data", olist),
            "prove on Olist": partial(vouch, "prove", "--warehouse", warehouse),
        },
        runs,
    )
    empty = timings.pop(EMPTY)
    for name, timing in timings.items():
        compare(f"{name}, in empty builds", timing, empty)


def prove_beside_the_release(project: Path, work: Path) -> None:
    """One run of each, after a `vouch test` that leaves dbt's parse of the project behind."""
    released = _clone(work / "released")
    timed("git", "checkout", "--quiet", RELEASE, cwd=released)
    paths = {f"At {RELEASE}": released / "scripts", "Now": OWN / "scripts"}
    timings = {}
    print(f"\nprove on {project.name}")
    for name, path in paths.items():
        command = ("env", f"PYTHONPATH={path}", sys.executable, "-m", "vouch")
        timed(*command, "test", "--project-dir", project, exits=(0, 1))
        timings[name] = timed(*command, "prove", "--project-dir", project, exits=(0, 1))
        show(name, timings[name])
    compare("As fast as the release", *timings.values())


def suite() -> None:
    print("\nThe test suite")
    show("make test", timed("make", "test", cwd=OWN))


def _clone(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    timed("git", "clone", "--quiet", OWN, folder)
    return folder


def _with_a_changed_mart(folder: Path) -> Path:
    mart = _clone(folder) / MART
    mart.write_text(mart.read_text().replace("select", "select\n    -- Changed.", 1))
    return folder
