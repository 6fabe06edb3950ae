"""Gives a project's plan, which is cached until anything that it rests on changes."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from stat import S_ISDIR
from typing import Any

from vouch.core import files
from vouch.core.checks import Check
from vouch.core.progress import say
from vouch.dbt_bridge.plan import Plan, Test
from vouch.dbt_bridge.runner import Invocation
from vouch.dbt_bridge.targets import restored_target

Stat = tuple[str, int, int, int]


def cached_plan(invocation: Invocation) -> Plan | None:
    """It holds only while the database's columns answer as in `Plan.columns`."""
    environment = invocation.dbt.variables()
    try:
        stored = json.loads(_cache(invocation).read_bytes())
        fingerprint, plan = stored.pop("fingerprint"), _from_json(stored, environment)
        return plan if fingerprint == _fingerprint(plan, environment) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def new_plan(invocation: Invocation) -> Plan:
    path, environment = _cache(invocation), invocation.dbt.variables()
    started = time.time_ns()
    plan = _make_plan(invocation)
    is_settled = all(changed < started for _, changed, *_ in _stats(plan))
    # These selectors read the results of other runs.
    reads_state = any(
        word in str(invocation.selection) for word in ("state:", "result:", "source_status:")
    )
    target = plan.target.stored(environment)
    if target and is_settled and not (plan.needs_dbt or reads_state):
        stored = vars(plan) | {"target": target, "fingerprint": _fingerprint(plan, environment)}
        files.write_text(path, json.dumps(stored, default=vars))
    return plan


def _make_plan(invocation: Invocation) -> Plan:
    from vouch.dbt_bridge.outline import plain_plan
    from vouch.dbt_bridge.patches import Unfit

    try:
        from vouch.dbt_bridge.compiler import compile_project

        return compile_project(invocation, with_unit_tests=True).plan
    except (ImportError, Unfit) as error:
        say(f"vouch cannot keep this dbt's SQL, so every run takes dbt's time. {error}")
        return plain_plan(invocation)


def _cache(invocation: Invocation) -> Path:
    dbt = invocation.dbt
    request = (dbt.home, dbt.profiles, dbt.target, invocation.selection, invocation.variables)
    return dbt.project.cache("plan", request, sys.prefix) / "plan.json"


def _from_json(stored: dict[str, Any], environment: Mapping[str, str]) -> Plan:
    for kind in ("tests", "unit_tests"):
        stored[kind] = [
            Test(**test | {"checks": list(map(Check.from_labels, test["checks"]))})
            for test in stored[kind]
        ]
    stored["comparisons"] = list(map(Check.from_labels, stored["comparisons"]))
    return Plan(restored_target(stored.pop("target"), environment), **stored)


def _fingerprint(plan: Plan, environment: Mapping[str, str]) -> str:
    read = sorted(
        (name, value)
        for name, value in environment.items()
        if name in plan.variables or name.startswith("DBT_")
    )
    packages = sorted(Path(plan.packages).glob("*"))
    return hashlib.sha256(repr((_stats(plan), packages, read)).encode()).hexdigest()


def _stats(plan: Plan) -> list[Stat]:
    """Each file's change time, which unlike its modification time cannot be set back."""
    seen: set[tuple[int, int]] = set()

    def walk(paths: Iterable[str]) -> Iterator[Stat]:
        for path in paths:
            try:
                stat = os.stat(path)  # noqa: PTH116, since a Path would take longer than the call
            except FileNotFoundError:
                continue
            if not S_ISDIR(stat.st_mode):
                yield path, stat.st_ctime_ns, stat.st_size, stat.st_ino
            # A link can lead back to a folder above it.
            elif (stat.st_dev, stat.st_ino) not in seen:
                seen.add((stat.st_dev, stat.st_ino))
                yield from walk(sorted(e.path for e in os.scandir(path) if e.name != "__pycache__"))

    return list(walk(plan.paths))
