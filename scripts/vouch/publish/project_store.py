"""What vouch keeps in another project's database, in SQL that DuckDB and PostgreSQL both run.

The hooks record every dbt run there. The table `vouch_builds` lists the runs that `vouch build`
finished, and only those count as history. Beside it is the baseline.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier, literal
from vouch.core.target import DbtRun, Model, Target
from vouch.core.warehouse import BASELINE, FROZEN

BUILDS, MODELS = "vouch_builds", "vouch_models"
QUALITY_TABLES = (
    *("format", "runs", "results", "latest_results", "measurements", "checks", "models"),
    *("charts", "waivers", "violations", "totals", "ledger", "quarantine_trend"),
)
"""Those that the hooks write. The schema may hold a project's own tables too."""
_BY_RUN = ("runs", "results", "measurements")


@dataclass(frozen=True)
class ProjectStore:
    connection: Any
    target: Target

    def name(self, schema: str, *table: str) -> str:
        return identifier(self.target.database, self.target.store(schema), *table)

    def rows(self, query: str) -> list[Row]:
        cursor = self.connection.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def run(self, statements: Sequence[str]) -> None:
        for statement in statements:
            self.connection.execute(statement)

    def tables(self, schema: str) -> list[str]:
        found = self.rows(
            "select table_name from information_schema.tables "
            f"where lower(table_catalog) = lower({literal(self.target.database)}) "
            f"and lower(table_schema) = lower({literal(self.target.store(schema))}) order by 1"
        )
        return [row["table_name"] for row in found]

    def open(self) -> None:
        """Make the baseline's schema, unless somebody else's tables are in it."""
        if BUILDS in (held := self.tables(BASELINE)):
            self.drop_frozen()
        elif held:
            raise Refusal(
                f"vouch keeps the last publication in the schema {self.target.store(BASELINE)}, "
                f"and that already holds {held[0]}. Move its tables to another schema."
            )
        else:
            self.run(
                [
                    f"create schema if not exists {self._schema(BASELINE)}",
                    f"create table {self.name(BASELINE, BUILDS)} "
                    "(run_id text, is_published boolean)",
                ]
            )

    def drop_frozen(self) -> None:
        self.run(self._dropping([t for t in self.tables(BASELINE) if t.startswith(FROZEN)]))

    def runs(self) -> list[Row]:
        """All that the hooks recorded, oldest first. `is_published` is None for plain dbt's."""
        if "runs" not in self.tables("quality") or BUILDS not in self.tables(BASELINE):
            return []
        return self.rows(
            f"select * from {self.name('quality', 'runs')} "
            f"left join {self.name(BASELINE, BUILDS)} using (run_id) order by run_number"
        )

    def catalogue(self, run: DbtRun) -> list[tuple[Row, Model]]:
        """The hook's line about each model, with the model."""
        lines = self.rows(f"select * from {self.name('quality', 'models')}")
        return [(line, run.models[line["unique_id"]]) for line in lines]

    def kept_models(self) -> list[Row]:
        """The hook's lines as they were last published."""
        is_kept = MODELS in self.tables(BASELINE)
        return self.rows(f"select * from {self.name(BASELINE, MODELS)}") if is_kept else []

    def restore_names(self, run: DbtRun) -> None:
        """An ephemeral model that is published was built under a name that nobody knows."""
        self.run(
            [
                f"update {self.name('quality', 'models')} set schema_name = {literal(m.schema)}, "
                f"table_name = {literal(m.table)} where unique_id = {literal(line['unique_id'])}"
                for line, m in self.catalogue(run)
                if (line["schema_name"], line["table_name"]) != (m.schema, m.table)
            ]
        )

    def charted(self, run: DbtRun) -> list[Model]:
        """The models that the report draws."""
        lines = self.rows(f"select declaration from {self.name('quality', 'charts')}")
        charts = [json.loads(line["declaration"]) for line in lines]
        names = {part.get("model") for c in charts for part in (c, c.get("reasons", {}))}
        return [model for line, model in self.catalogue(run) if line["relation"] in names]

    def quality_queries(self, run: DbtRun) -> dict[str, str]:
        """The rows of each quality table, without the runs of plain dbt."""
        counted = (
            f" where run_id = {literal(run.run_id)} "
            f"or run_id in (select run_id from {self.name(BASELINE, BUILDS)})"
        )
        return {
            table: f"select * from {self.name('quality', table)}{counted * (table in _BY_RUN)}"
            for table in QUALITY_TABLES
        }

    def replacing_baseline(self, sources: Mapping[str, str]) -> list[str]:
        """`sources` has the relation to copy for each table of the new baseline."""
        old = [line["baseline_name"] for line in self.kept_models() if line["baseline_name"]]
        return self._dropping(sorted({*old, MODELS, *sources})) + [
            f"create table {self.name(BASELINE, table)} as select * from {source}"
            for table, source in sources.items()
        ]

    def recording(self, builds: Mapping[str, bool]) -> list[str]:
        """`builds` says of each run's id whether it was published."""
        values = ", ".join(f"({literal(id)}, {published})" for id, published in builds.items())
        return [f"insert into {self.name(BASELINE, BUILDS)} values {values}"] if builds else []

    def _schema(self, schema: str) -> str:
        is_duckdb = self.target.engine == "duckdb"
        return self.name(schema) if is_duckdb else identifier(self.target.store(schema))

    def _dropping(self, tables: Sequence[str]) -> list[str]:
        return [f"drop table if exists {self.name(BASELINE, table)}" for table in tables]
