"""The database that a project's profile names. dbt is asked once, since it is slow to start."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vouch.core import files
from vouch.core.location import as_arguments
from vouch.core.secrets import SECRET_PREFIX
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.runner import Dbt
from vouch.dbt_bridge.targets import DuckDBTarget, Target, restored_target, target_of


@dataclass(frozen=True)
class Resolved:
    target: Target
    schema: str


def resolve(dbt: Dbt, variables: Mapping[str, Any]) -> Resolved:
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(_cache(dbt).read_bytes())
        if kept["fingerprint"] == _fingerprint(dbt, variables):
            return Resolved(restored_target(kept["target"], os.environ), kept["schema"])
    return parse(dbt, variables)[0]


def parse(dbt: Dbt, variables: Mapping[str, Any]) -> tuple[Resolved, Graph]:
    with dbt.session():
        manifest = dbt.invoke("parse", "--no-write-json", *as_arguments(variables))
        return remember(dbt, manifest, variables)


def remember(dbt: Dbt, manifest: Any, variables: Mapping[str, Any]) -> tuple[Resolved, Graph]:
    """In the session that has just parsed. No secret is kept."""
    config = dbt.config()
    graph = Graph({"metadata": {"project_name": config.project_name}} | manifest.flat_graph)
    resolved = Resolved(target_of(config, dbt.profiles, graph), config.credentials.schema)
    has_secrets = any(name.startswith(SECRET_PREFIX) for name in _variables_read(dbt))
    stored = resolved.target.stored(os.environ)
    if stored and not (has_secrets and isinstance(resolved.target, DuckDBTarget)):
        kept = {"target": stored, "schema": resolved.schema}
        kept["fingerprint"] = _fingerprint(dbt, variables)
        files.write_text(_cache(dbt), json.dumps(kept))
    return resolved, graph


def _cache(dbt: Dbt) -> Path:
    return dbt.project.cache("target", dbt.profiles, dbt.target) / "target.json"


def _settings(dbt: Dbt) -> list[Path]:
    return [dbt.profiles / "profiles.yml", dbt.project.path / "dbt_project.yml"]


def _variables_read(dbt: Dbt) -> list[str]:
    """Those of the environment that the settings may read, or that choose a profile or target."""
    words = set(re.findall(r"\w+", " ".join(path.read_text("utf-8") for path in _settings(dbt))))
    return sorted(
        name for name in os.environ if name in words or re.match("DBT_.*(PROFILE|TARGET)$", name)
    )


def _fingerprint(dbt: Dbt, variables: Mapping[str, Any]) -> str:
    changed = [(path.stat().st_ctime_ns, path.stat().st_size) for path in _settings(dbt)]
    environment = {name: os.environ[name] for name in _variables_read(dbt)}
    return hashlib.sha256(repr((changed, environment, variables)).encode()).hexdigest()
