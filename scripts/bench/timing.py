"""Wall time and peak memory of whole processes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import median

BIN = Path(sys.executable).parent
# A process's peak memory starts at its parent's, so a small one starts them all.
_LAUNCHER = ProcessPoolExecutor(1, get_context("forkserver"))


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """Of the largest process."""
    output: str


def timed(*command: object, cwd: Path | None = None, exits: tuple[int, ...] = (0,)) -> Run:
    return _LAUNCHER.submit(_timed, list(map(str, command)), cwd, dict(os.environ), exits).result()


def _timed(
    command: list[str], cwd: Path | None, env: dict[str, str], exits: tuple[int, ...]
) -> Run:
    if sys.platform == "win32":
        sys.exit("The benchmarks need a system that reports a child's peak memory.")
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        child = subprocess.Popen(command, cwd=cwd, env=env, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode not in exits:
            sys.exit(f"{command} exited {child.returncode}:\n{output.read()}{errors.read()}")
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def vouch(*arguments: object, exits: tuple[int, ...] = (0,)) -> Run:
    return timed(BIN / "vouch", *arguments, exits=exits)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def side_by_side(title: str, work: Mapping[str, Callable[[], Run]], runs: int) -> dict[str, Run]:
    """Prints and returns medians. The contenders take turns, after one turn that is not counted."""
    turns = [{name: run() for name, run in work.items()} for _ in range(runs + 1)][1:]
    medians = {
        name: Run(
            median(turn[name].seconds for turn in turns),
            median(turn[name].megabytes for turn in turns),
            turns[-1][name].output,
        )
        for name in work
    }
    print(f"\n{title}")
    for name, run in medians.items():
        show(name, run)
    return medians


def show(name: str, run: Run) -> None:
    print(f"  {name:<58}{run.seconds:8.2f} s{run.megabytes:8,.0f} MB", flush=True)


def compare(claim: str, slower: Run, faster: Run) -> None:
    print(f"  {claim}: {slower.seconds / faster.seconds:.2f} times", flush=True)
