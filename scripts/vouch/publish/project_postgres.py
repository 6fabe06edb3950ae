"""What a build on PostgreSQL publishes and keeps, and the copies that it leaves on this machine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier
from vouch.core.target import DbtRun, Target
from vouch.core.warehouse import BASELINE, FROZEN
from vouch.engines import duckdb
from vouch.engines.postgres import DatabaseError, Server, connect
from vouch.engines.transfer import copy_to_duckdb
from vouch.publish import postgres, postgres_catalog
from vouch.publish.copying import create_empty
from vouch.publish.descriptions import Description, describe
from vouch.publish.project_store import MODELS, QUALITY_TABLES, ProjectStore

_PUBLISHED = "_published"


@contextmanager
def opened(server: Server, target: Target) -> Iterator[ProjectStore]:
    try:
        with connect(server) as connection:
            yield ProjectStore(connection, target)
    except DatabaseError as error:
        raise Refusal(f"A statement failed in {server}:\n{error}") from None


def schemas(models: Sequence[Row]) -> list[str]:
    """Those in which these lines of the catalogue are published."""
    return sorted({schema for schema, _ in _places(models)})


def collect(store: ProjectStore, run: DbtRun, work: Path) -> None:
    """Write the work file: what the run recorded, and the models that the report draws.

    The quality tables are frozen first, so that the same rows are judged and published.
    """
    queries = store.quality_queries(run)
    freezing = (
        f"create table {store.name(BASELINE, FROZEN + t)} as {q}" for t, q in queries.items()
    )
    store.run(["; ".join(freezing)])
    sources = {("quality", table): _frozen(store, table) for table in queries}
    sources["quarantine", "findings"] = store.target.store("quarantine"), "findings"
    create_empty(work)
    with duckdb.connect(work) as file:
        file.execute("begin")
        for name, source in sources.items():
            copy_to_duckdb(store.connection, source, file, name)
        file.execute("commit")
        for model in store.charted(run):
            # The report leaves out the chart of a model that is not built.
            with suppress(DatabaseError, duckdb.DatabaseError):
                copy_to_duckdb(
                    store.connection, model.source[1:], file, (model.schema, model.table)
                )


def hold(store: ProjectStore, run: DbtRun) -> None:
    store.drop_frozen()
    store.run(store.recording({run.run_id: False}))


def publish(store: ProjectStore, run: DbtRun) -> None:
    """The marts, the baseline and the record of this build change in one transaction."""
    catalogue = store.catalogue(run)
    tables = [
        postgres.Table(m.source[1:], (m.schema + _PUBLISHED, m.table), m.description, m.columns)
        for line, m in catalogue
        if line["is_published"]
    ]
    quality = store.target.store("quality") + _PUBLISHED
    tables += [postgres.Table(_frozen(store, table), (quality, table)) for table in QUALITY_TABLES]

    kept = {
        line["baseline_name"]: identifier(*model.source)
        for line, model in catalogue
        if line["baseline_name"]
    }
    kept[MODELS] = store.name(BASELINE, FROZEN + "models")
    postgres.publish(
        store.connection,
        tables,
        retired=sorted(_places(store.kept_models())),
        also=store.replacing_baseline(kept) + store.recording({run.run_id: True}),
    )
    # The build is published, whatever happens now. The next one drops what is left.
    with suppress(DatabaseError):
        store.drop_frozen()


def fetch_published(store: ProjectStore, file: Path) -> None:
    """Copy one publication, whole, to a DuckDB file."""
    quality = store.target.store("quality") + _PUBLISHED
    with duckdb.connect(file) as copy, store.connection.transaction():
        # A publication replaces this table first, and so waits until the copy is made.
        if MODELS in store.tables(BASELINE):
            store.run([f"lock table {store.name(BASELINE, MODELS)} in access share mode"])
        if not (models := store.kept_models()):
            raise Refusal(f"Nothing is published for {store.target}. Run `vouch build`.")
        for place in (*_places(models), *((quality, table) for table in QUALITY_TABLES)):
            copy_to_duckdb(store.connection, place, copy, place)
            if found := postgres_catalog.describe(store.connection, place):
                columns = {name: column.description or "" for name, column in found.columns.items()}
                describe(copy, identifier(*place), Description(found.description or "", columns))


def _frozen(store: ProjectStore, table: str) -> tuple[str, str]:
    return store.target.store(BASELINE), FROZEN + table


def _places(models: Sequence[Row]) -> set[tuple[str, str]]:
    return {(m["schema_name"] + _PUBLISHED, m["table_name"]) for m in models if m["is_published"]}
