"""A project's tests as plain SQL, cached until anything that they rest on changes."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vouch.core import files
from vouch.core.checks import Check
from vouch.dbt_bridge.runner import Invocation


@dataclass
class Test:
    id: str
    name: str
    checks: list[Check]
    """Its own labels, and then those of the rules that it judges."""
    is_error: bool
    """Whether its severity is error."""
    statement: str = ""
    """Gives dbt's three columns: failures, should_warn and should_error."""
    query: str = ""
    tally: str = ""
    """Where the package records findings: what the count leaves unsaid, a row for each check."""
    has_waivers: bool = False
    is_held_to_warning: bool = False
    """The gate lets it warn and never fail, since its tier is not stop."""
    needs_dbt: bool = False
    problem: str = ""
    """Why it did not compile."""


@dataclass
class Database:
    path: str
    config: dict[str, Any]
    setup: list[str]
    """Run once: extensions and attachments."""
    settings: list[str]
    """Run on each connection."""


@dataclass
class Plan:
    database: Database
    tests: list[Test] = field(default_factory=list)
    results_query: str = ""
    verdict_query: str = ""
    """The package's SQL for each check's status and tier, and for the verdict."""
    store_prefix: str | None = None
    """What the names of the quality schemas start with, if the project has the hooks."""
    hooks: list[str] = field(default_factory=list)
    warnings_fail: bool = False
    needs_dbt: bool = False
    """The profile or a hook does something that only dbt can do, or holds a secret."""
    paths: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    """The files, folders and environment variables that compiling read."""


def load_plan(invocation: Invocation) -> Plan:
    dbt = invocation.dbt
    request = (
        dbt.home,
        dbt.profiles_folder(),
        dbt.target,
        invocation.selection,
        invocation.variables,
    )
    path = dbt.project.cache("plan", request, sys.prefix) / "plan.json"
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("fingerprint") == _fingerprint(
            stored["paths"], stored["variables"], dbt.variables()
        ):
            tests = [
                Test(**test | {"checks": list(map(Check.from_labels, test["checks"]))})
                for test in stored.pop("tests")
            ]
            return Plan(Database(**stored.pop("database")), tests, **stored)
    except (OSError, ValueError, KeyError, TypeError):
        pass

    from vouch.dbt_bridge.compiler import compile_project

    started = time.time_ns()
    plan = compile_project(invocation).plan
    is_settled = all(changed < started for _, changed, *_ in _stats(plan.paths))
    # These selectors read the results of other runs.
    reads_state = any(
        word in str(invocation.selection) for word in ("state:", "result:", "source_status:")
    )
    if is_settled and not (plan.needs_dbt or reads_state):
        fingerprint = _fingerprint(plan.paths, plan.variables, dbt.variables())
        text = json.dumps(vars(plan) | {"fingerprint": fingerprint}, default=vars)
        files.write_text(path, text, mode=files.PRIVATE)
    return plan


def _fingerprint(paths: list[str], names: list[str], variables: Mapping[str, str]) -> str:
    read = {
        name: value for name, value in variables.items() if name in names or name.startswith("DBT_")
    }
    return hashlib.sha256(repr((list(_stats(paths)), sorted(read.items()))).encode()).hexdigest()


def _stats(paths: Iterable[str]) -> Iterator[tuple[str, int, int, int]]:
    """Each file's change time, which unlike its modification time cannot be set back."""
    for path in paths:
        try:
            if Path(path).is_dir():
                yield from _stats(
                    sorted(e.path for e in os.scandir(path) if e.name != "__pycache__")
                )
            else:
                stat = Path(path).stat()
                yield path, stat.st_ctime_ns, stat.st_size, stat.st_ino
        except FileNotFoundError:
            continue
