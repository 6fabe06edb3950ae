"""`vouch export`: the published tables as Parquet files, from a file or from a server."""

from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.core.location import Location
from vouch.publish.parquet import export
from vouch.workflows.locate import find_built
from vouch.workflows.server import open_server


def export_published(location: Location, folder: Path) -> list[str]:
    """The names of the tables written."""
    with open_server(location) as store:
        if store:
            from vouch.publish.project_postgres import fetch_published

            with TemporaryDirectory() as scratch:
                fetch_published(store, copy := Path(scratch) / "published.duckdb")
                return export(copy, folder)
    warehouse = find_built(location)
    warehouse.require(warehouse.published)
    return export(warehouse.published, folder)
