"""Carries tables between another project's DuckDB database and its warehouse folder.

The folder holds the truth, so the database may be deleted, replaced or kept in memory.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vouch.core.sql import identifier, literal
from vouch.core.target import DbtRun, Model, Target
from vouch.core.warehouse import BASELINE, HISTORY
from vouch.engines.duckdb import DatabaseError, connect
from vouch.publish.copying import STORAGE_VERSION
from vouch.publish.descriptions import Description, describe
from vouch.publish.project_store import BUILDS, ProjectStore

_FILE = "vouch_file"


def file_of(store: ProjectStore) -> Path | None:
    """None for a database in memory, or of another kind."""
    found = store.rows(
        "select path from duckdb_databases() where type = 'duckdb' and path is not null "
        f"and lower(database_name) = lower({literal(store.target.database)})"
    )
    return Path(found[0]["path"]).resolve() if found else None


def restore_file(file: Path, target: Target, history: Path) -> None:
    """As `restore`, for a command that does not start dbt."""
    with connect() as connection:
        connection.execute(f"attach {literal(file)} as {identifier(target.database)}")
        store = ProjectStore(connection, target)
        store.open()
        restore(store, history)


def restore(store: ProjectStore, history: Path) -> None:
    """Give the database the builds and the baseline of the history, where it has others."""
    with _attached(store, history if history.exists() else None, "read_only"), _at_once(store):
        held = store.rows(
            f"select schema_name, table_name from duckdb_tables() where database_name = '{_FILE}'"
        )
        tables = {f"{table['schema_name']}.{table['table_name']}" for table in held}
        in_order = f"from {_FILE}.quality.runs order by run_number"
        runs = store.rows(in_order) if "quality.runs" in tables else []
        builds = {run["run_id"]: run["verdict"] == "passed" for run in runs}
        known = store.runs()

        if not builds.keys() <= {run["run_id"] for run in known}:
            for schema, table in (name.split(".") for name in HISTORY if name in tables):
                source = identifier(_FILE, schema, table)
                _copy(store, f"from {source}", store.name(schema), table, replace=True)

        sources = {
            table["table_name"]: identifier(_FILE, BASELINE, table["table_name"])
            for table in held
            if table["schema_name"] == BASELINE
        }
        published = [id for id, is_published in builds.items() if is_published]
        is_current = published and published == [r["run_id"] for r in known if r["is_published"]]
        if not (is_current and sources.keys() <= set(store.tables(BASELINE))):
            store.run(store.replacing_baseline(sources))
        store.run([f"delete from {store.name(BASELINE, BUILDS)}", *store.recording(builds)])


def collect(store: ProjectStore, run: DbtRun, work: Path, *, passed: bool) -> None:
    """Write the work file: what the run recorded and, if it passed, the models that are kept."""
    queries = {("quality", table): query for table, query in store.quality_queries(run).items()}
    for table in ("findings", "ever_quarantined"):
        queries["quarantine", table] = f"from {store.name('quarantine', table)}"
    kept = [model for line, model in store.catalogue(run) if passed and line["baseline_name"]]
    charted = [model for model in store.charted(run) if model not in kept]

    with _attached(store, work, f"storage_version '{STORAGE_VERSION}'"):
        with _at_once(store):
            for (schema, table), query in queries.items():
                _copy(store, query, identifier(_FILE, schema), table)
            for model in kept:
                _copy_model(store, model)
        for model in charted:
            # The report leaves out the chart of a model that is not built.
            with suppress(DatabaseError):
                _copy_model(store, model)


def _copy_model(store: ProjectStore, model: Model) -> None:
    _copy(store, f"from {identifier(*model.source)}", identifier(_FILE, model.schema), model.table)
    copied = identifier(_FILE, model.schema, model.table)
    describe(store.connection, copied, Description(model.description, model.columns))


def _copy(store: ProjectStore, query: str, schema: str, table: str, replace: bool = False) -> None:
    create = "create or replace" if replace else "create"
    store.run(
        [
            f"create schema if not exists {schema}",
            f"{create} table {schema}.{identifier(table)} as {query}",
        ]
    )


@contextmanager
def _attached(store: ProjectStore, file: Path | None, options: str) -> Iterator[None]:
    if file:
        store.run([f"attach {literal(file)} as {_FILE} ({options})"])
    try:
        yield
    finally:
        store.run([f"detach database if exists {_FILE}"])


@contextmanager
def _at_once(store: ProjectStore) -> Iterator[None]:
    store.run(["begin"])
    try:
        yield
    except BaseException:
        store.run(["rollback"])
        raise
    store.run(["commit"])
