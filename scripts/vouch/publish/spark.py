"""Builds on Spark, which reads and writes Parquet in the warehouse folder.

A build's tables end in a numbered folder that never changes again. The warehouse's DuckDB files,
and the schemas that analysts read on Spark, are views of such a folder.
"""

import hashlib
import importlib.util
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vouch.core import files
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.sql import identifier, literal
from vouch.core.warehouse import BASELINE, HISTORY, Warehouse
from vouch.dbt_bridge import package
from vouch.engines.duckdb import connect, rows
from vouch.engines.spark import parquet, quoted, text
from vouch.publish.descriptions import recorded

PUBLIC = ("marts", "quality")
LAYERS = ("raw", "reference", "staging", "intermediate", "quarantine", *PUBLIC)
# These are of use only while the build runs.
_PASSING = (BASELINE, "comparison")
GAPS = "skipped: snapshots, since Spark has none without Delta or Iceberg"
_TABLES = "select schema_name || '.' || table_name from duckdb_tables()"
_PASSED = "passed"
# Later commands write to these, so the work file holds them as tables.
_WRITTEN = (*HISTORY, "quality.models", "quarantine.waivers")


def is_spark(project: Project, target: str | None) -> bool:
    name = package.read_settings(project.path / "dbt_project.yml").get("profile")
    if not (profile := package.read_settings(project.path / "profiles.yml").get(str(name))):
        raise Refusal(f"{project.path} takes deliveries, so its profiles.yml must have {name}.")
    return bool(profile["outputs"].get(target or profile["target"], {}).get("type") == "spark")


def refuse_unfit(warehouse: Warehouse) -> None:
    if not importlib.util.find_spec("pyspark"):
        raise Refusal("Spark is an optional extra. Install vouch with it: pip install '.[spark]'.")
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise Refusal("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    if odd := re.search(r"[^\w ./@+-]", str(warehouse.path)):
        raise Refusal(f"Spark cannot read a path with {odd[0]!r} in it, as {warehouse.path} has.")
    if not re.fullmatch(r"[a-z][a-z0-9_]*", _published_prefix(warehouse)):
        raise Refusal("VOUCH_SPARK_SCHEMA must be lower-case letters, digits and underscores.")


def work_prefix(warehouse: Warehouse) -> str:
    """Of the schemas that exist during a build. Warehouses may share a cluster."""
    return f"vouch_work_{hashlib.sha256(bytes(warehouse.path)).hexdigest()[:8]}"


def _published_prefix(warehouse: Warehouse) -> str:
    prefix = os.environ.get("VOUCH_SPARK_SCHEMA", "vouch")
    return f"{prefix}_demo" if warehouse.contents() == "demo" else prefix


@dataclass(frozen=True)
class Spark:
    warehouse: Warehouse
    database: Path
    """The build's work file, in its scratch folder."""
    execute: Callable[[Sequence[str]], None]

    def open(self, raw_tables: Mapping[str, str]) -> None:
        """Fresh schemas, with the raw tables and the history."""
        prefix, statements = work_prefix(self.warehouse), self._dropping_work_schemas()
        for layer in (*LAYERS, *_PASSING):
            location = self._unfinished / layer
            location.mkdir(files.PRIVATE_FOLDER, parents=True)
            statements.append(f"create schema {prefix}_{layer} location 'file:{location}'")
        for table, query in raw_tables.items():
            statements.append(f"create view {prefix}_raw.{quoted(table)} as {query}")
        if self.warehouse.history.exists():
            with connect(self.database) as connection:
                held = [table for (table,) in connection.execute(_TABLES).fetchall()]
                for table in (t for t in held if t in HISTORY or t.startswith(f"{BASELINE}.")):
                    path = self.database.with_name(f"{table}.parquet")
                    connection.execute(f"copy {table} to {literal(path)}")
                    kind = "table" if table in HISTORY else "view"
                    statements.append(f"create {kind} {prefix}_{table} as from {parquet([path])}")
        self.execute(statements)

    def close(self) -> Path:
        """Give the build its number, and show its tables in the work file."""
        for layer in _PASSING:
            shutil.rmtree(self._unfinished / layer)
        for path in self._unfinished.rglob("*.parquet"):
            files.sync(path)
        builds = self._builds()
        build = self.warehouse.spark / f"{int(builds[-1].name) + 1 if builds else 1:06}"
        self._unfinished.rename(build)
        self.execute(self._dropping_work_schemas())
        with connect(self.database) as connection:
            for table in _tables(build, LAYERS):
                schema, name = table.parent.name, identifier(table.parent.name, table.name)
                kind = "table" if f"{schema}.{table.name}" in _WRITTEN else "view"
                connection.execute(
                    f"create schema if not exists {schema}; create or replace {kind} {name} as "
                    f"from read_parquet({literal(table / '*.parquet')})"
                )
            # The work file's schemas have no prefix.
            connection.execute(
                "update quality.models set schema_name = replace(schema_name, ?, '')",
                [f"{work_prefix(self.warehouse)}_"],
            )
        return build

    @contextmanager
    def publishing(self, build: Path, *, passed: bool) -> Iterator[None]:
        """The block replaces the warehouse's files, and Spark's views follow.

        Every build points them at the last that passed, which finishes the work of a killed one.
        """
        if passed:
            # These are what the published file's views read, so they are as open as it is.
            public = (
                path for layer in PUBLIC for path in (build / layer, *(build / layer).rglob("*"))
            )
            for path in (self.warehouse.spark, build, *public):
                files.inherit_access(path, self.warehouse.published)
            files.write_text(build / _PASSED, "")
        yield
        published = [path for path in self._builds() if (path / _PASSED).exists()]
        prefix = _published_prefix(self.warehouse)
        for last in published[-1:]:
            self.execute(
                [f"create schema if not exists {prefix}_{layer}" for layer in PUBLIC]
                + list(_views(last, prefix))
            )
        # The one before stays for the queries that are still reading it.
        for old in set(self._builds()) - {build, *(published[-2:] if passed else published)}:
            shutil.rmtree(old)

    @property
    def _unfinished(self) -> Path:
        return self.database.with_name("spark")

    def _builds(self) -> list[Path]:
        return sorted(self.warehouse.spark.glob("[0-9]" * 6))

    def _dropping_work_schemas(self) -> list[str]:
        prefix = work_prefix(self.warehouse)
        return [f"drop schema if exists {prefix}_{layer} cascade" for layer in (*LAYERS, *_PASSING)]


def _views(build: Path, prefix: str) -> Iterator[str]:
    """Statements that show a build's public tables, with their descriptions."""
    with connect() as connection:
        models = f"from read_parquet({literal(build / 'quality' / 'models' / '*.parquet')})"
        has_models = (build / "quality" / "models").exists()
        described = recorded(rows(connection, models) if has_models else [])
        for table in _tables(build, PUBLIC):
            comments = ""
            if description := described.get(table.name):
                empty = f"from read_parquet({literal(table / '*.parquet')}) limit 0"
                columns = ", ".join(
                    f"{quoted(name)} comment {text(description.of(name))}"
                    for name, *_ in connection.execute(empty).description
                )
                comments = f"({columns}) comment {text(description.text)} "
            yield (
                f"create or replace view {prefix}_{table.parent.name}.{quoted(table.name)} "
                f"{comments}as select * from {parquet([table])}"
            )


def _tables(build: Path, layers: Sequence[str]) -> list[Path]:
    """A table whose writing failed has no _SUCCESS."""
    return sorted(done.parent for layer in layers for done in build.glob(f"{layer}/*/_SUCCESS"))
